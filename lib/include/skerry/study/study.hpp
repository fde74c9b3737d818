#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "skerry/base/error.hpp"
#include "skerry/study/plan.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {

struct StudyProgress {
  std::size_t total = 0;
  std::size_t done = 0;
  /// Of those done, the runs that were resumed or reused instead of trained.
  std::size_t found = 0;
  double seconds = 0;
  /// Unknown until a run has been trained.
  std::optional<double> seconds_left;
};

struct Study {
  std::vector<Cell> cells;
  std::uint64_t seed = 1;
  /// Receives runs.csv, a row per finished run, and study.json. If empty, nothing is written.
  std::filesystem::path folder;
  /// Carries on from the folder's runs. Without it, a folder that holds runs is refused.
  bool resume = false;
  /// Other studies' folders. A run that one of them holds is copied instead of trained.
  std::vector<std::filesystem::path> reuse;
  /// Shares the runs among the ranks of MPI_COMM_WORLD, which must all make the same call. MPI must
  /// be running at MPI_THREAD_SERIALIZED or above. Only rank 0 writes and reports progress.
  bool across_ranks = false;
  /// Called before the first run and after each, never from two threads at once.
  std::function<void(const StudyProgress&)> progress = [](const StudyProgress&) {};
  /// Fills in each RunRecord::trace, and writes traces.csv if there is a folder. A resumed or
  /// reused run that has no trace is trained again. A folder that has traces goes on keeping them.
  bool trace = false;
  /// Likewise keeps a model file for each run, in the folder's models/.
  bool save_models = false;
};

/// The folder to resume holds a run that this study would not make.
class OtherStudyError : public InputError {
  using InputError::InputError;
};

/// For each cell, its runs by repeat and then fold.
using StudyRuns = std::vector<std::vector<RunRecord>>;

/// Puts all runs in one OpenMP pool, longest first; with fewer runs than threads, the spare threads
/// work inside the runs. A run that several cells hold is trained and stored once. Bad cells and
/// folders throw InputError before any training. Every rank gets the result.
StudyRuns run_study(const Study& study);

}  // namespace skerry
