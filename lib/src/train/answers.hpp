// How far a network's answers are from a dataset's targets. Each figure is a mean by class weight.

#pragma once

#include "skerry/data/dataset.hpp"

namespace skerry {

/// Laid out as Dataset::targets.
using Answers = std::vector<float>;

/// Two classes share one output.
inline std::size_t outputs_for(const Dataset& data) {
  return data.classes() == 2 ? 1 : data.classes();
}

/// The same rows with their labels as targets too, unless they have targets already.
Dataset with_targets(Dataset data);

/// In points: 100 times the squared distance, which is halved where a mistake shows in two outputs.
double loss_of(const Answers& answers, const Dataset& data);
/// That of the best constant.
double constant_loss(const Dataset& data);

/// The percentage of rows that would get the wrong class, if the targets were the probabilities.
double mistakes_of(const Answers& answers, const Dataset& data);

}  // namespace skerry
