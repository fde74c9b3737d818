#pragma once

#include <span>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/model/model.hpp"

namespace skerry {

/// Training::importance, from a sample of the rows. `reads` is the input of `data` for each input
/// of the model's network. All shares are 0 if no column moves an answer, and there are none if the
/// network overflows.
std::vector<float> input_importance(const Model& model, const Dataset& data,
                                    std::span<const std::size_t> reads, Rng rng);

}  // namespace skerry
