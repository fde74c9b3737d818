#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace skerry {

enum class PeerAlgorithm {
  de,
  sade,   ///< with jDE's adaptation
  cmaes,  ///< with pagmo's own rates
};

/// As pagmo numbers them.
enum class PeerScheme : unsigned { rand_1_exp = 2, best_1_bin = 6, rand_1_bin = 7 };

/// Genes start within 1 of zero, and the starting population is not one of the `generations`.
struct PeerSearch {
  PeerAlgorithm algorithm;
  std::size_t members;
  std::size_t generations;
  std::uint64_t seed;
  PeerScheme scheme = PeerScheme::rand_1_bin;
  /// For `de`. By default they are the island paper's.
  double mutation_factor = 0.3;
  double crossover_rate = 0.7;
};

struct PeerOutcome {
  std::uint64_t evaluations;
  /// Of all the candidates.
  double lowest_cost;
};

using PeerCost = std::function<double(const std::vector<double>&)>;

/// Runs pagmo with its tolerances off, and throws std::logic_error if it stops early all the same.
[[gnu::visibility("default")]] PeerOutcome pagmo_search(const PeerSearch& search, std::size_t genes,
                                                        const PeerCost& cost);

}  // namespace skerry
