#pragma once

// How time and memory grow with the size of the job, on one thread.

#include "bench/bench.hpp"

namespace skerry {

inline constexpr const char* growth_file = "scaling-growth.csv";

std::vector<Case> growth_cases(const BenchOptions& options);

/// Adds the table and, under `--out`, writes it as CSV, if any of those cases was measured.
void report_growth(Document& document, const Measurements& measurements,
                   const BenchOptions& options);

}  // namespace skerry
