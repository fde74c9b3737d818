#pragma once

// What `fit` and a study make of a finished TrainingRun.

#include <cstdint>
#include <vector>

#include "skerry/model/model.hpp"
#include "train/pipeline.hpp"

namespace skerry {

/// All of the model but its threshold, its split and what is measured. Of `table` it needs only the
/// names.
Model model_of(const TrainingRun& run, const Table& table, const Method& method,
               const Settings& settings, std::uint64_t seed);

/// Only what `evaluate` needs of that model, which is quicker to make: no front and no importance.
Model model_to_measure(const TrainingRun& run, const Table& table, const Settings& settings);

/// The run's milestones, up to its last evaluation. If the method gave none, a pass over the
/// training rows gives one, for the network that it returned. Empty if that network overflows.
std::vector<Milestone> trace_of(const TrainingRun& run);

}  // namespace skerry
