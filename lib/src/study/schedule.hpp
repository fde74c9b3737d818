#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "skerry/study/study.hpp"
#include "study/run.hpp"

namespace skerry {

/// A run of `cells[cell]`.
struct Task {
  std::size_t cell = 0;
  RunId run;
};

/// Which of a study's runs are done, and which should start next. Not safe across threads.
class Schedule {
 public:
  Schedule(std::span<const Cell> cells, std::uint64_t seed);

  /// Each cell's first run, to time it; then the cell whose runs take longest.
  std::optional<Task> take();
  /// Keeps the record, unless it is no run of this study; `difference` then says why not.
  bool add(const RunRecord& record);
  /// In words, as "seed 1 there, 2 here".
  std::string difference(const RunRecord& record) const;

  std::size_t total() const;
  std::size_t done() const;
  /// The summed time of the runs not done. Unknown until one is.
  std::optional<double> work_left() const;

  /// The runs that are done, each once, in the order of the cells.
  std::vector<RunRecord> records() const;
  /// Expects every run to be done.
  StudyRuns by_cell() const;

 private:
  /// Cells that differ only in their repeats share one.
  struct Series {
    std::size_t cell = 0;
    std::size_t runs = 0;
    /// Values in the dataset, which predict the time until a run has been timed.
    double size = 0;
    /// By repeat and then fold, as one number.
    std::map<std::size_t, RunRecord> done;
    /// Runs before it are done or running.
    std::size_t next = 0;
    double seconds = 0;
  };

  std::span<const Cell> cells_;
  std::uint64_t seed_;
  std::vector<Series> series_;
  std::map<CellFacts, std::size_t> series_by_facts_;
  std::vector<std::size_t> series_of_cell_;
};

}  // namespace skerry
