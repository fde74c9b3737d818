#pragma once

#include <algorithm>
#include <cstdlib>

#include "skerry/base/parallel.hpp"
#include "skerry/kernel/evaluator.hpp"

namespace skerry {

/// Multiply-adds, roughly, to score one network on every row. A tanh counts as ten.
inline std::size_t work_per_network(const Evaluator& evaluator, std::size_t hidden) {
  const Shape shape = evaluator.shape(hidden);
  return evaluator.data().rows() * (shape.weights() + 10 * (shape.hidden + shape.outputs));
}

/// The threads between which to share the networks of a generation. Each must get enough work to
/// pay for meeting the others, and on large data the evaluator shares out rows instead.
inline std::size_t threads_for(const Evaluator& evaluator, std::size_t networks,
                               std::size_t hidden) {
  const std::size_t least_work_per_thread = getenv("GRAIN") ? atoi(getenv("GRAIN")) : 2'000'000;
  if (evaluator.splits_rows()) return 1;
  return std::clamp<std::size_t>(
      networks * work_per_network(evaluator, hidden) / least_work_per_thread, 1,
      available_threads());
}

}  // namespace skerry
