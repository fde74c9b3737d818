#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace skerry {

/// The gradient of rows `first` .. `end - 1`, then their loss, in memory that lasts until the
/// thread's next call.
using PartSum = std::function<const float*(std::size_t first, std::size_t end)>;

/// Adds up the gradient and returns the loss. The parts run in parallel; they depend on the number
/// of rows alone, and are added in order.
double sum_over_parts(std::size_t rows, std::span<float> gradient, const PartSum& sum_part);

/// This thread's aligned working memory, which is kept from call to call.
float* thread_scratch(std::size_t floats);

}  // namespace skerry
