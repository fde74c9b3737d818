#pragma once

#include <cmath>
#include <optional>

#include "skerry/study/run_file.hpp"
#include "train/pipeline.hpp"

namespace skerry {

/// Fills in the record's counts of rows and its errors, from the reference path.
void record_errors(RunRecord& record, const TrainingRun& run, const Table& table,
                   const Rows& tested);

inline std::optional<double> if_finite(double figure) {
  return std::isfinite(figure) ? std::optional(figure) : std::nullopt;
}

}  // namespace skerry
