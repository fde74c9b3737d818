#pragma once

// Makes a column of numbers safe for a network: bounds against extreme cells, and a logarithm
// against a long tail. Whole numbers may be codes instead.

#include <span>
#include <vector>
#include "skerry/data/dataset.hpp"
#include "skerry/data/encoding.hpp"

namespace skerry {

/// The range of all but the extreme numbers: a few, or one repeated value, that a wide gap parts
/// from the rest. `numbers` holds at least one, and no NaN.
Bounds usual_range(std::span<const float> numbers);

/// The bounds lie a little outside the usual range.
Transform learn_transform(std::span<const float> numbers);

/// Many different extreme numbers on one side may mean something. If there are such, this is a
/// logarithm over the whole range, for a second input that tells them apart.
std::optional<Transform> learn_tail(std::span<const float> numbers, const Transform& usual);

/// Of a regression. Of two middle targets it is the higher. `rows` holds at least one.
double median_target(const Table& table, const Rows& rows);

/// Classes for `find_codes` in a regression: 1 where a row's target is in the upper half of those
/// of `rows`, and otherwise 0.
std::vector<Label> upper_half(const Table& table, const Rows& rows);

/// The different values of a column of whole numbers, if the given rows show them to be codes: the
/// share of some class keeps jumping up and down from one value to the next, which a network that
/// reads the number would need many neurons to follow. Otherwise empty.
std::vector<float> find_codes(std::span<const float> values, std::span<const Label> labels,
                              std::size_t classes, const Rows& rows);

}  // namespace skerry
