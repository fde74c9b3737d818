#include "skerry/study/ranks.hpp"

#include <chrono>
#include <stdexcept>
#include <thread>
#include <utility>

#include "skerry/base/error.hpp"

#ifdef SKERRY_MPI
#include <mpi.h>
#endif

namespace skerry {

#ifdef SKERRY_MPI

/// A private copy of MPI_COMM_WORLD, so that our messages never meet the caller's.
struct Ranks::Communicator {
  MPI_Comm handle = MPI_COMM_NULL;
};

namespace {

bool mpi_is_running() {
  int started = 0;
  int ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  return started != 0 && ended == 0;
}

}  // namespace

std::size_t running_ranks() {
  int size = 1;
  if (mpi_is_running()) MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

Ranks::Ranks(bool join) {
  if (!join) return;
  int level = MPI_THREAD_SINGLE;
  if (mpi_is_running()) MPI_Query_thread(&level);
  if (level < MPI_THREAD_SERIALIZED) {
    throw InputError("a study across ranks needs MPI running at MPI_THREAD_SERIALIZED or above");
  }
  communicator_ = std::make_unique<Communicator>();
  MPI_Comm_dup(MPI_COMM_WORLD, &communicator_->handle);
  MPI_Comm_set_errhandler(communicator_->handle, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_rank(communicator_->handle, &rank_);
  MPI_Comm_size(communicator_->handle, &size_);
}

Ranks::~Ranks() {
  if (communicator_) MPI_Comm_free(&communicator_->handle);
}

void Ranks::send(int receiver, std::string_view text) {
  if (!std::in_range<int>(text.size())) throw std::length_error("too many runs for one message");
  MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, receiver, 0,
           communicator_->handle);
}

// A blocking receive would spin, and take a core from the runs.
Ranks::Message Ranks::receive() {
  MPI_Status status;
  for (int arrived = 0;; std::this_thread::sleep_for(std::chrono::microseconds(500))) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, communicator_->handle, &arrived, &status);
    if (arrived != 0) break;
  }
  int length = 0;
  MPI_Get_count(&status, MPI_CHAR, &length);
  Message message{status.MPI_SOURCE, std::string(length, '\0')};
  MPI_Recv(message.text.data(), length, MPI_CHAR, message.sender, 0, communicator_->handle,
           MPI_STATUS_IGNORE);
  return message;
}

#else

struct Ranks::Communicator {};

std::size_t running_ranks() {
  return 1;
}

Ranks::Ranks(bool join) {
  if (join) throw InputError("this build has no MPI; install libopenmpi-dev and build again");
}

Ranks::~Ranks() = default;

void Ranks::send(int /*receiver*/, std::string_view /*text*/) {
  throw std::logic_error("there is no other rank");
}

Ranks::Message Ranks::receive() {
  throw std::logic_error("there is no other rank");
}

#endif

}  // namespace skerry
