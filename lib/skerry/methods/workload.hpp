#pragma once

#include <algorithm>

#include "skerry/base/parallel.hpp"
#include "skerry/kernel/evaluator.hpp"

namespace skerry {

/// What one generation of a search costs, and how to share it out.
struct Workload {
  /// Roughly; a tanh counts as ten.
  std::size_t multiply_adds;
  /// The threads that get enough work to pay for meeting the others.
  std::size_t threads;
  /// Those of them that share out the networks. On large data the evaluator shares out rows
  /// instead.
  std::size_t search_threads;

  Workload(const Evaluator& evaluator, std::size_t networks, std::size_t hidden) {
    constexpr std::size_t least_per_thread = 400'000;
    const Shape shape = evaluator.shape(hidden);
    multiply_adds =
        networks * evaluator.data().rows() * (shape.weights() + 10 * (hidden + shape.outputs));
    threads = std::clamp<std::size_t>(multiply_adds / least_per_thread, 1, available_threads());
    search_threads = evaluator.splits_rows() ? 1 : threads;
  }
};

}  // namespace skerry
