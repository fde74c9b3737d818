// The library's only use of MPI: the other ranks reach rank 0's Coordinator by text messages.

#include "skerry/base/error.hpp"
#include "study/coordinator.hpp"
#include "study/provenance.hpp"
#include "study/run_text.hpp"

#ifdef SKERRY_MPI
#include <mpi.h>

#include <sstream>
#include <thread>
#include <utility>

namespace skerry {
namespace {

bool mpi_is_running() {
  int started = 0;
  int ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  return started != 0 && ended == 0;
}

/// A private copy of MPI_COMM_WORLD, so that our messages never meet the caller's. Only one thread
/// at a time may use it.
struct Ranks {
  MPI_Comm communicator = MPI_COMM_NULL;
  int rank = 0;
  int size = 1;

  Ranks() {
    int level = MPI_THREAD_SINGLE;
    if (mpi_is_running()) MPI_Query_thread(&level);
    if (level < MPI_THREAD_SERIALIZED) {
      throw InputError("a study across ranks needs MPI running at MPI_THREAD_SERIALIZED or above");
    }
    MPI_Comm_dup(MPI_COMM_WORLD, &communicator);
    MPI_Comm_set_errhandler(communicator, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(communicator, &rank);
    MPI_Comm_size(communicator, &size);
  }
  Ranks(const Ranks&) = delete;
  ~Ranks() { MPI_Comm_free(&communicator); }

  void send(int receiver, std::string_view text) const {
    if (!std::in_range<int>(text.size())) throw std::length_error("too many runs for one message");
    MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, receiver, 0, communicator);
  }

  /// From rank 0.
  void send_to_others(std::string_view text) const {
    for (int receiver = 1; receiver < size; ++receiver) send(receiver, text);
  }

  /// The next message from any rank, and its sender. A blocking receive would spin, and take a core
  /// from the runs.
  std::pair<int, std::string> receive() const {
    MPI_Status status;
    for (int arrived = 0;; std::this_thread::sleep_for(std::chrono::microseconds(500))) {
      MPI_Iprobe(MPI_ANY_SOURCE, 0, communicator, &arrived, &status);
      if (arrived != 0) break;
    }
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    std::string text(length, '\0');
    MPI_Recv(text.data(), length, MPI_CHAR, status.MPI_SOURCE, 0, communicator, MPI_STATUS_IGNORE);
    return {status.MPI_SOURCE, text};
  }
};

/// A message's first character.
enum Kind : char {
  task_request = 'a',
  payload = 'g',
  goodbye = 'l',
  input_error = '2',
  other_error = '1'
};

std::string message(Kind kind, std::string_view body = "") {
  return std::string(1, kind).append(body);
}

std::string failure_message(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    return message(input_error, error.what());
  } catch (const std::exception& error) {
    return message(other_error, error.what());
  }
}

/// Throws if the message tells of a failure.
std::string body_of(const std::string& text) {
  std::string body = text.substr(1);
  if (text.front() == input_error) throw InputError("{}", body);
  if (text.front() == other_error) throw std::runtime_error(body);
  return body;
}

/// Runs `action` on rank 0 alone. Every rank gets its text, or throws its error.
std::string on_first_rank(Ranks& ranks, const std::function<std::string()>& action) {
  if (ranks.rank != 0) return body_of(ranks.receive().second);
  try {
    std::string result = action();
    ranks.send_to_others(message(payload, result));
    return result;
  } catch (const std::exception&) {
    ranks.send_to_others(failure_message(std::current_exception()));
    throw;
  }
}

class RemoteQueue final : public RunQueue {
 public:
  RemoteQueue(Ranks& ranks, std::uint64_t seed) : ranks_(ranks), seed_(seed) {}

  std::optional<Task> take() override {
    const std::scoped_lock lock(mutex_);
    ranks_.send(0, message(task_request, arithmetic()));
    std::istringstream reply(ranks_.receive().second);
    Task task{.run = {seed_}};
    if (reply >> task.cell >> task.run.repeat >> task.run.fold) return task;
    return std::nullopt;
  }

  void submit(RunResult result) override {
    const std::scoped_lock lock(mutex_);
    ranks_.send(0, message(payload, pack_result(result)));
  }

  void fail(std::exception_ptr failure) override {
    const std::scoped_lock lock(mutex_);
    ranks_.send(0, failure_message(failure));
  }

 private:
  Ranks& ranks_;
  std::uint64_t seed_;
  std::mutex mutex_;
};

/// On rank 0: passes the other ranks' calls to `queue`, until they have all left.
void serve_ranks(Ranks& ranks, RunQueue& queue) {
  for (int present = ranks.size - 1; present > 0;) {
    const auto [sender, text] = ranks.receive();
    try {
      const std::string body = body_of(text);
      if (text.front() == payload) {
        queue.submit(unpack_result(body, fmt::format("rank {}", sender)));
      } else if (text.front() == task_request && body != arithmetic()) {
        throw InputError(
            "the SIMD target is {} on rank {} and {} on rank 0; set one with option `simd`", body,
            sender, arithmetic());
      }
    } catch (const std::exception&) {
      queue.fail(std::current_exception());
    }
    if (text.front() == goodbye) --present;
    if (text.front() != task_request) continue;
    const std::optional<Task> task = queue.take();
    ranks.send(sender,
               task ? fmt::format("{} {} {}", task->cell, task->run.repeat, task->run.fold) : "");
  }
}

/// On rank 0: sends the runs in batches, so that no rank holds them all twice. An empty message
/// ends them.
void send_runs(const Ranks& ranks, const Schedule& schedule) {
  constexpr std::size_t batch_bytes = 1 << 20;
  RunPacker packer;
  schedule.for_each([&](Place, const RunRecord& run) {
    packer.add(run);
    if (packer.bytes() >= batch_bytes) ranks.send_to_others(packer.take());
  });
  ranks.send_to_others(packer.take());
  ranks.send_to_others("");
}

StudyRuns receive_runs(const Ranks& ranks, const Study& study) {
  Schedule schedule(study.cells, study.seed);
  for (std::string batch; !(batch = ranks.receive().second).empty();) {
    for (RunRecord& run : unpack_runs(batch, "rank 0")) schedule.add(std::move(run));
  }
  return std::move(schedule).by_cell();
}

}  // namespace

std::size_t running_ranks() {
  int size = 1;
  if (mpi_is_running()) MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

StudyRuns run_across_ranks(const Study& study) {
  Ranks ranks;
  std::optional<Coordinator> coordinator;
  // Only rank 0 reads the folder, which may keep more than the study asks for.
  std::istringstream plan(on_first_rank(ranks, [&] {
    const Coordinator& own = coordinator.emplace(study);
    return fmt::format("{} {:d} {:d}", own.missing(), own.extras().traces, own.extras().models);
  }));
  std::size_t missing = 0;
  Extras extras;
  plan >> missing >> extras.traces >> extras.models;
  const std::size_t share = (missing + ranks.size - 1) / ranks.size;
  if (coordinator) {
    const std::jthread server([&] { serve_ranks(ranks, *coordinator); });
    train_from(*coordinator, study, extras, share);
  } else {
    RemoteQueue queue(ranks, study.seed);
    train_from(queue, study, extras, share);
    ranks.send(0, message(goodbye));
  }
  Schedule* schedule = nullptr;
  on_first_rank(ranks, [&] {
    schedule = &coordinator->close();
    return std::string();
  });
  if (schedule == nullptr) return receive_runs(ranks, study);
  send_runs(ranks, *schedule);
  return std::move(*schedule).by_cell();
}

}  // namespace skerry

#else

std::size_t skerry::running_ranks() {
  return 1;
}

skerry::StudyRuns skerry::run_across_ranks(const Study& /*study*/) {
  throw InputError("this build has no MPI; install libopenmpi-dev and build again");
}

#endif
