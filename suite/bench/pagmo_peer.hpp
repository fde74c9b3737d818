#pragma once

// The peer: pagmo's optimisers with the same cost, CEP + MSE, in float on Eigen.

#include <cstddef>
#include <vector>

#include "bench/pagmo_search.hpp"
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

[[gnu::visibility("default")]] PeerOutcome peer_evolve(const PeerProblem& problem,
                                                       const PeerSearch& search);

}  // namespace skerry
