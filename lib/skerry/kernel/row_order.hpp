#pragma once

#include <span>

#include "skerry/data/dataset.hpp"

namespace skerry {

/// Every row, with rows that are zero in the same inputs side by side.
Rows rows_by_zero_pattern(const Dataset& data);

/// The same rows in a few bands of falling `loss`, which is indexed by row. Within a band they keep
/// their order, and so most of their grouping by zeros.
Rows rows_by_falling_loss(const Rows& rows, std::span<const float> loss);

}  // namespace skerry
