#pragma once

// What a launcher such as mpirun or srun has told this process, read without starting MPI.

#include <cstddef>
#include <optional>
#include <string>

namespace skerry {

struct Launch {
  /// The variable that tells of other tasks, as in "PMI_SIZE=4".
  std::string evidence;
  /// Some launchers tell only MPI how many tasks there are.
  std::optional<std::size_t> tasks;
  std::size_t rank = 0;
  /// Whether the launcher gives MPI a way to reach the other tasks.
  bool offers_mpi = true;
};

/// Nothing if there is no launcher, or if this is its only task.
std::optional<Launch> read_launch();

/// A launcher lets each task start MPI once. This takes that turn, or returns false if an earlier
/// program of the task is known to have had it.
bool claim_mpi_start();

}  // namespace skerry
