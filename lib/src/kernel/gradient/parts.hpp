// Threads share out the rows in parts. The parts depend on the number of rows alone and are added
// in order, so threads change no bit.

#pragma once

#include <functional>
#include <span>

#include "skerry/kernel/gradient.hpp"

namespace skerry {

/// The rows that either engine takes at once.
inline constexpr std::size_t block_rows = 128;

void for_each_part(RowRange rows, const std::function<void(RowRange)>& work);

/// `sums_of` returns a part's gradient followed by its loss, in memory that lasts until that
/// thread's next call. This adds up the gradients, and returns the whole loss.
double add_parts(RowRange rows, std::span<float> gradient,
                 const std::function<const float*(RowRange)>& sums_of);

}  // namespace skerry
