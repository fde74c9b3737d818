#pragma once

#include <span>
#include <vector>

#include "harness/plot.hpp"
#include "harness/table.hpp"

namespace skerry {

/// Trains `run` again, since run files keep no traces, and draws each island's cost.
std::vector<Panel> trace_panels(const RunRecord& run);

/// For each dataset and protocol, every run's test error or RMSE by method, with the published
/// figure.
std::vector<Panel> spread_panels(TableRows rows);

/// For each dataset, each method's mean test error or RMSE against its mean number of weights.
std::vector<Panel> size_panels(std::span<const RunRecord> runs);

}  // namespace skerry
