#pragma once

#include <string>
#include <utility>
#include <vector>

#include "skerry/study/plan.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {

/// What a study keeps of a run besides its row.
struct Extras {
  bool traces = false;
  bool models = false;
};

struct RunResult {
  RunRecord record;
  /// The text of a model file. Empty unless it was asked for, and the weights fit floats.
  std::string model;
};

struct Run : RunResult {
  Trained trained;
};

/// Splits, trains and tests. It gives the record that any study gives for this cell and run.
Run run_once(const Cell& cell, RunId run, Extras extras = {});

/// The run's record with only the columns that say which run it is.
RunRecord blank_record(const Cell& cell, RunId run);

/// Named values that are equal for two records exactly when they are of one cell and one seed.
using CellFacts = std::vector<std::pair<std::string, std::string>>;
CellFacts cell_facts(const RunRecord& record);

/// The same facts in one string. Models are named by its hash, so it must not change.
std::string cell_key(const RunRecord& record);

}  // namespace skerry
