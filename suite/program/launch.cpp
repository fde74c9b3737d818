#include "program/launch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "base/hash.hpp"
#include "base/number.hpp"

namespace skerry {
namespace {

std::optional<std::size_t> count_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text == nullptr ? std::nullopt : parse_number<std::size_t>(text);
}

/// Hydra and Slurm's PMI-2 give a task one socket, and close it when its MPI ends.
bool pmi_socket_is_closed() {
  const auto descriptor = count_in("PMI_FD");
  if (!descriptor) return false;
  pollfd socket{.fd = static_cast<int>(*descriptor)};
  return poll(&socket, 1, 0) > 0;
}

}  // namespace

std::optional<Launch> read_launch() {
  std::optional<std::size_t> rank;
  std::string evidence;
  for (const char* variable : {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}) {
    if (!(rank = count_in(variable))) continue;
    evidence = fmt::format("{}={}", variable, *rank);
    break;
  }
  // An mpirun inside a Slurm step passes Slurm's variables on, so its own come first.
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const auto tasks = count_in(variable);
    if (!tasks) continue;
    if (*tasks <= 1) return std::nullopt;
    return Launch{fmt::format("{}={}", variable, *tasks), tasks, rank.value_or(0),
                  rank || !std::string_view(variable).starts_with("SLURM")};
  }
  // Only a PMIx server can know of other tasks that no variable counts.
  if (!rank || (*rank == 0 && std::getenv("PMIX_NAMESPACE") == nullptr)) return std::nullopt;
  return Launch{evidence, std::nullopt, *rank};
}

bool claim_mpi_start() {
  const char* folder = std::getenv("PMIX_SERVER_TMPDIR");
  const char* job = std::getenv("PMIX_NAMESPACE");
  const auto rank = count_in("PMIX_RANK");
  if (job == nullptr || !rank) return !pmi_socket_is_closed();
  if (folder == nullptr) return true;
  // The launcher removes this folder when it ends. Its address tells two launches apart even if
  // the folder outlives them.
  const char* address = std::getenv("PMIX_SERVER_URI2");
  const std::string mark = fmt::format("{}/skerry-{:x}-{}", folder,
                                       Hash().add(job).add(address ? address : "").value(), *rank);
  const int file = open(mark.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return errno != EEXIST;
  close(file);
  return true;
}

}  // namespace skerry
