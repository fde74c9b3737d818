#pragma once

#include <span>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/data/dataset.hpp"

namespace skerry {

struct Split {
  Rows training;
  Rows validation;
  Rows test;
};

/// 0 .. count - 1.
Rows all_rows(std::size_t count);

/// Moves `share` of `rows`, and of each class among them to within a row, into the result.
/// Each class keeps at least one row behind. Both lists end up sorted.
Rows take_stratified(Rows& rows, std::span<const Label> labels, double share, Rng rng);

/// Sorted, disjoint folds that hold every row. Sizes, overall and per class, differ by at most one.
std::vector<Rows> stratified_folds(std::span<const Label> labels, std::size_t folds, Rng rng);

/// The rows below `count` that are not in the sorted list `rows`.
Rows other_rows(const Rows& rows, std::size_t count);

}  // namespace skerry
