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

/// As take_stratified, but whole groups move. If they are ordered, the latest do, whatever their
/// classes. At least one group stays behind.
Rows hold_out(Rows& rows, std::span<const Label> labels, const RowGroups& groups, double share,
              Rng rng);

/// As stratified_folds, but of whole groups, so the sizes are only near each other. Ordered groups
/// give stretches of time, the latest first. With fewer groups than folds, the last folds are
/// empty.
std::vector<Rows> draw_folds(std::span<const Label> labels, const RowGroups& groups,
                             std::size_t folds, Rng rng);

/// For ordered groups, of which there are more than `folds`: the later half of the rows is cut into
/// `folds` stretches of time. One of them is tested, and only the rows before it train.
Split forward_split(const RowGroups& groups, std::size_t folds, std::size_t fold);

/// The rows below `count` that are not in the sorted list `rows`.
Rows other_rows(const Rows& rows, std::size_t count);

/// One turn of a cross-validation inside a method's training rows.
struct InnerFold {
  Dataset training;
  Dataset held_out;
};

/// Cuts the rows into `parts` with draw_folds, and holds out each of the first `turns` in turn. Of
/// more than `most_rows` rows it takes a stratified sample. Few groups may give fewer folds.
std::vector<InnerFold> inner_folds(const Dataset& data, std::size_t parts, const Rng& rng,
                                   std::size_t turns = SIZE_MAX, std::size_t most_rows = SIZE_MAX);

}  // namespace skerry
