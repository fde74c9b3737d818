#pragma once

#include <cstddef>
#include <functional>

namespace skerry {

/// The cores that the calling thread may run on, within the container's quota. The environment
/// variable SKERRY_CORES overrides the count.
std::size_t usable_cores();

/// The threads worth giving to work that synchronises often: OpenMP's count, but no more than the
/// cores, and one inside a parallel region that allows no nesting. Inside `with_team`, the team's.
std::size_t available_threads();

/// Calls `body(index, thread)` for each index below `count`. Indices are handed out in rising
/// order as threads fall free; `thread` is below `threads`. After an exception no further index
/// starts, and the exception of the lowest index is thrown here.
void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t index, std::size_t thread)>& body);

/// Runs `body` on this thread inside one OpenMP region, whose other threads stand by for each
/// `parallel_for` that it calls. Wrap many short loops in this. OpenMP's own barrier waits for
/// every thread, even one that the system has put aside, which on a busy machine makes such loops a
/// hundred times slower. A team's loop waits only for threads that took part in it.
void with_team(std::size_t threads, const std::function<void()>& body);

}  // namespace skerry
