#pragma once

// jde, l-shade and cma-es against pagmo's sade and cmaes, at equal evaluations.

#include "bench/bench.hpp"

namespace skerry {

/// The groups `sade` and `cmaes`, each on the papers' three problems.
std::vector<Case> optimizer_cases(const BenchOptions& options);
Document describe_optimizers(const Measurements& measurements);

}  // namespace skerry
