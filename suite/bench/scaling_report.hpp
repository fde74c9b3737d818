#pragma once

#include "bench/bench.hpp"

namespace skerry {

/// The tables, the projection and, under `--out`, the plot of bench-scaling.
Document describe_scaling(const Measurements& measurements, const BenchOptions& options);

}  // namespace skerry
