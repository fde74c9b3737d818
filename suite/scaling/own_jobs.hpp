#pragma once

#include <vector>

#include "scaling/flags.hpp"
#include "scaling/jobs.hpp"

namespace skerry {

/// One run and a study for each file, method and combination of settings. It reads every file and
/// starts every method, so that bad input throws InputError before anything is timed.
std::vector<ScalingJob> own_jobs(const ScalingFlags& flags, std::uint64_t seed);

}  // namespace skerry
