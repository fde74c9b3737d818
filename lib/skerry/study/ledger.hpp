#pragma once

#include <chrono>
#include <mutex>
#include <optional>

#include "skerry/study/desk.hpp"
#include "skerry/study/folder.hpp"

namespace skerry {

/// Keeps a study's schedule, its folder and its progress in step.
class Ledger final : public Desk {
 public:
  /// Checks the cells, and takes in the runs to resume and reuse. A refusal changes no run.
  explicit Ledger(const Study& study);

  /// The runs that are not done.
  std::size_t missing() const { return schedule_.total() - schedule_.done(); }

  std::optional<Task> take() override;
  void hand_in(const RunRecord& record) override;
  void fail(std::exception_ptr failure) override;

  /// Throws the first failure, if any. Otherwise puts runs.csv in order.
  const Schedule& close();

 private:
  void report() const;

  const Study& study_;
  Schedule schedule_;
  std::optional<StudyFolder> folder_;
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

}  // namespace skerry
