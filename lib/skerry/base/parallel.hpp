#pragma once

#include <cstddef>
#include <functional>

namespace skerry {

/// The threads worth giving to work that synchronises often: OpenMP's count, but no more than the
/// cores, and one inside a parallel region that allows no nesting.
std::size_t available_threads();

/// Calls `body(index, thread)` for each index below `count`. Indices are handed out in rising
/// order as threads fall free; `thread` is below `threads`. After an exception no further index
/// starts, and the exception of the lowest index is thrown here.
void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t index, std::size_t thread)>& body);

}  // namespace skerry
