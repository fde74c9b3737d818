#pragma once

#include <optional>

namespace skerry {

/// Under a launcher of several tasks, starts MPI and returns this task's rank. A single task starts
/// nothing. Throws InputError, with the remedy, if the tasks cannot be joined. Call it once.
std::optional<int> join_tasks();

}  // namespace skerry
