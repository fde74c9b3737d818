#pragma once

// The evaluations that the DE family and pagmo's need to solve three test functions.

#include "bench/bench.hpp"

namespace skerry {

/// The group `functions`.
std::vector<Case> landscape_cases(const BenchOptions& options);
Document describe_landscapes(const Measurements& measurements);

}  // namespace skerry
