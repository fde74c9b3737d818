#pragma once

#include <chrono>
#include <exception>
#include <mutex>
#include <optional>

#include "study/folder.hpp"
#include "study/schedule.hpp"

namespace skerry {

/// Threads take runs from it and submit their results. On rank 0 it is the Coordinator, and on
/// other ranks it forwards each call there. Any thread may call any member.
class RunQueue {
 public:
  virtual ~RunQueue() = default;

  /// Empty when no run is left, or after a failure.
  virtual std::optional<Task> take() = 0;
  virtual void submit(RunResult result) = 0;
  /// Ends the study once the runs under way are in.
  virtual void fail(std::exception_ptr failure) = 0;
};

/// Keeps a study's schedule, its folder and its progress in step.
class Coordinator final : public RunQueue {
 public:
  /// Checks the cells, and takes in the runs to resume and reuse. A refusal changes no run.
  explicit Coordinator(const Study& study);

  /// The runs that are not done.
  std::size_t missing() const { return schedule_.total() - schedule_.done(); }
  Extras extras() const { return extras_; }

  std::optional<Task> take() override;
  void submit(RunResult result) override;
  void fail(std::exception_ptr failure) override;

  /// Throws the first failure, if any. Otherwise puts the files in order.
  Schedule& close();

 private:
  void report() const;

  const Study& study_;
  Schedule schedule_;
  std::optional<StudyFolder> folder_;
  Extras extras_;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::size_t found_ = 0;
  std::chrono::steady_clock::time_point start_;
  /// Runs handed in and safe on disk.
  std::size_t stored_ = 0;
  /// How many runs are out now, and were at most.
  std::size_t running_ = 0;
  std::size_t most_running_ = 1;
};

/// Trains what the queue hands out, at most `runs` at a time.
void train_from(RunQueue& queue, const Study& study, Extras extras, std::size_t runs);

/// `run_study` on every rank of MPI_COMM_WORLD.
StudyRuns run_across_ranks(const Study& study);

}  // namespace skerry
