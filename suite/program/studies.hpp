#pragma once

// What the programs that run studies share: flags, the progress display and MPI.

#include <string>
#include <vector>

#include "program/program.hpp"
#include "skerry/study/study.hpp"

namespace skerry {

struct StudyOptions {
  /// Give its address to Command::seed.
  std::uint64_t seed = 1;
  /// If empty, nothing is written.
  std::string out;
  bool resume = false;
  std::vector<std::string> reuse;
  bool write_folds = false;
  bool trace = false;
  bool save_models = false;
};

/// `--out`, `--resume`, `--reuse`, `--write-folds`, `--trace`, `--save-models` and `--alone`.
std::vector<Flag> study_flags(StudyOptions& options);

/// run_study with progress on standard error, under `title`, and across ranks under mpirun.
StudyRuns conduct_study(const std::string& title, std::vector<Cell> cells,
                        const StudyOptions& options);

/// False on every rank but 0. Those ranks must call conduct_study too, but print and write nothing.
bool is_reporting_rank();

}  // namespace skerry
