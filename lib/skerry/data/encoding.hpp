#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "skerry/data/table.hpp"

namespace skerry {

enum class Scaling {
  unit,      ///< the training rows span [0, 1]
  standard,  ///< the training rows have mean 0 and deviation 1
};

/// How one network input is made from a column's raw value.
struct EncodedInput {
  std::size_t column = 0;
  /// If set, the value before scaling is 1 for this category and 0 for any other.
  std::optional<std::size_t> category;
  /// Stands in for a missing number.
  float fill = 0;
  float offset = 0;
  /// 0 if the training rows are all alike: a weight that nothing trained must have no effect.
  float scale = 1;

  float operator()(float raw) const {
    if (category) raw = raw == static_cast<float>(*category) ? 1.0F : 0.0F;
    return ((std::isnan(raw) ? fill : raw) - offset) * scale;
  }
};

using Encoding = std::vector<EncodedInput>;

/// Learns fills, scales and categories from the given rows alone.
Encoding learn_encoding(const Table& table, const Rows& training, Scaling scaling);

Dataset encode(const Table& table, const Encoding& encoding, const Rows& rows);

}  // namespace skerry
