#pragma once

#include <vector>

#include "bench/bench.hpp"
#include "scaling/jobs.hpp"

namespace skerry {

/// What bench-scaling times without a data file: `island-de` on bundled and synthetic data.
std::vector<ScalingJob> built_in_jobs(const BenchOptions& options, std::size_t most_threads);

}  // namespace skerry
