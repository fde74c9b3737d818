#pragma once

#include "skerry/study/plan.hpp"
#include "skerry/study/record.hpp"

namespace skerry {

struct Run {
  RunRecord record;
  Trained trained;
};

/// Splits, trains and tests. It gives the record that any study gives for this cell and run.
Run run_once(const Cell& cell, RunId run);

/// The run's record with only the columns that say which run it is.
RunRecord blank_record(const Cell& cell, RunId run);

/// Equal for two records exactly when they are of the same run.
std::string run_key(const RunRecord& record);

}  // namespace skerry
