#pragma once

#include <span>
#include <vector>

#include "skerry/data/dataset.hpp"

namespace skerry {

/// The different values of a column of whole numbers, if the given rows show them to be codes: the
/// share of some class keeps jumping up and down from one value to the next, which a network that
/// reads the number would need many neurons to follow. Otherwise empty.
std::vector<float> find_codes(std::span<const float> values, std::span<const Label> labels,
                              std::size_t classes, const Rows& rows);

}  // namespace skerry
