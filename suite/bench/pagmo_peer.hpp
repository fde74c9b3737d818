#pragma once

// The peer: pagmo's DE/rand/1/bin with the same cost, CEP + MSE, in float on Eigen.

#include <cstddef>
#include <vector>

#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

/// No one set-up is best for every shape, so the benchmark tries each.
struct PeerSetup {
  /// Rows that go through both layers at a time.
  std::size_t block_rows;
  /// A matrix-vector product for each unit, in place of one matrix product for the layer.
  bool unit_by_unit;
};

struct PeerProblem {
  const Dataset& data;
  std::size_t hidden;
  PeerSetup setup;
};

/// Scores the network `repeats` times.
[[gnu::visibility("default")]] double peer_cost(const PeerProblem& problem, const Network& network,
                                                std::size_t repeats);

/// Evolves 30 networks with F 0.3 and Cr 0.7, and returns the evaluations that pagmo counted.
[[gnu::visibility("default")]] std::size_t peer_evolve(const PeerProblem& problem,
                                                       std::size_t generations, unsigned seed);

}  // namespace skerry
