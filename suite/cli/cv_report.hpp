#pragma once

#include <string>
#include <vector>

#include "harness/document.hpp"
#include "program/studies.hpp"
#include "skerry/stats/series.hpp"

namespace skerry {

/// The names that report_study may write to, for a sweep of these settings.
std::vector<std::string> report_files(const std::vector<std::string>& settings);

/// Prints the comparison of a study's cells, and writes it to the study's folder if it has one.
/// `splits` says how each dataset was split.
void report_study(StudyRuns runs, const Bullets& splits, const Metric& metric,
                  const StudyOptions& study);

}  // namespace skerry
