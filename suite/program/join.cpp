#include "program/join.hpp"

#include "program/launch.hpp"
#include "skerry/base/error.hpp"

#ifdef SKERRY_MPI
#include <mpi.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#endif

namespace skerry {
namespace {

constexpr const char* or_alone = "or give --alone if each task runs its own study";

#ifdef SKERRY_MPI

/// An MPI that cannot start ends the process without returning. So a child waits meanwhile, and
/// prints `last_words` if its parent dies.
void start_mpi(const std::string& last_words) {
  std::array<int, 2> ends{-1, -1};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child == 0) {
    close(ends[1]);
    char nothing = 0;
    while (read(ends[0], &nothing, 1) < 0 && errno == EINTR) {
    }
    _exit(write(STDERR_FILENO, last_words.data(), last_words.size()) < 0 ? 1 : 0);
  }
  int level = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
  if (child > 0) {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  }
  for (const int end : ends) close(end);
}

std::optional<int> join(const Launch& launch) {
  if (!launch.offers_mpi) {
    throw InputError(
        "srun started several tasks ({}) without MPI; use mpirun or srun --mpi=pmix, {}",
        launch.evidence, or_alone);
  }
  if (!claim_mpi_start()) {
    throw InputError(
        "an earlier command of this task has used MPI, which starts once in a launch ({}); give "
        "each command its own mpirun or srun, {}",
        launch.evidence, or_alone);
  }
  start_mpi(fmt::format(
      "{}: MPI could not start under this launcher ({}); give each command its own launch, by the "
      "mpirun of the MPI that Skerry was built with, {}\n",
      program_invocation_short_name, launch.evidence, or_alone));
  int rank = 0;
  int size = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (size == 1 && (launch.tasks || launch.rank > 0)) {
    MPI_Finalize();
    throw InputError(
        "this is one of several tasks ({}), but MPI sees no other; use the mpirun of the MPI that "
        "Skerry was built with, {}",
        launch.evidence, or_alone);
  }
  // A rank that fails must not wait for the others: the launcher ends them when it exits.
  on_exit([](int status, void* /*unused*/) { status == 0 ? MPI_Finalize() : 0; }, nullptr);
  return rank;
}

#else

std::optional<int> join(const Launch& launch) {
  // It may be the only task. If it is not, the others refuse.
  if (!launch.tasks && launch.rank == 0) return std::nullopt;
  throw InputError(
      "this is one of several tasks ({}), but this build has no MPI; install libopenmpi-dev and "
      "build again, {}",
      launch.evidence, or_alone);
}

#endif

}  // namespace

std::optional<int> join_tasks() {
  const std::optional<Launch> launch = read_launch();
  return launch ? join(*launch) : std::nullopt;
}

}  // namespace skerry
