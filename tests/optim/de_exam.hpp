#pragma once

// What the DE family must solve. bench-peers runs pagmo on the same.

#include <string>

#include "optim/function.hpp"
#include "optim/landscapes.hpp"

namespace skerry::testing {

constexpr std::size_t exam_genes = 10;
/// A cost that floats can reach on each function.
constexpr double exam_target = 1e-6;

inline std::vector<std::pair<std::string, Landscape>> exam_functions() {
  return {{"sphere", sum_of_squares},
          {"Rosenbrock", rosenbrock},
          {"rotated ellipsoid", ellipsoid(exam_genes, 1e6, true)}};
}

/// The evaluations up to the end of the generation that reaches the target. Infinite after `most`.
inline double evaluations_to_solve(Optimizer& optimizer, const Landscape& landscape,
                                   std::uint64_t most) {
  Function function(landscape, 1, most);
  Optimizer* const only = &optimizer;
  while (function.budget().lowest_cost() > exam_target) {
    if (function.budget().left() == 0) return HUGE_VAL;
    function.evolve({&only, 1}, 1);
  }
  return static_cast<double>(function.evaluations());
}

}  // namespace skerry::testing
