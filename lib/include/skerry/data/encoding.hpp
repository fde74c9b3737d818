#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "skerry/data/table.hpp"

namespace skerry {

/// log2(1 + |x|) with the sign of x, where log2 is taken as straight between powers of two. That
/// needs no library and rounds alike everywhere.
inline float cheap_log(float x) {
  const auto bits = std::bit_cast<std::uint32_t>(1 + std::abs(x));
  const auto exponent = static_cast<float>((bits >> 23) - 127);
  const auto mantissa = std::bit_cast<float>((bits & 0x7fffff) | 0x3f800000);
  const float size = exponent + (mantissa - 1);
  return x < 0 ? -size : size;
}

struct Bounds {
  float low = std::numeric_limits<float>::lowest();
  float high = std::numeric_limits<float>::max();

  bool excludes(float x) const { return x < low || x > high; }
  bool operator==(const Bounds&) const = default;
};

/// What happens to a number before it is scaled. By default, nothing.
struct Transform {
  Bounds bounds;
  /// If `gain` is not 0, x becomes cheap_log((x - centre) * gain). The gain is a power of two, so
  /// the product is exact and a fused multiply-add changes nothing.
  float centre = 0;
  float gain = 0;

  float operator()(float x) const {
    x = std::min(bounds.high, std::max(bounds.low, x));
    return gain == 0 ? x : cheap_log((x - centre) * gain);
  }
};

enum class Scaling {
  unit,      ///< the training rows span [0, 1]
  standard,  ///< the training rows have mean 0 and deviation 1
};

enum class Inputs {
  /// As in the papers: each number is only scaled.
  plain,
  /// Numbers are first bounded and perhaps compressed, being missing is an input of its own, and
  /// codes act as categories.
  robust,
};

/// How one network input is made from a column's raw value.
struct EncodedInput {
  std::size_t column = 0;
  /// If set, the value before scaling is 1 for this raw value, a category's index or a code, and
  /// 0 for any other.
  std::optional<float> category;
  /// Stands in for a missing number, after the transform.
  float fill = 0;
  float offset = 0;
  /// 0 if the training rows are all alike: a weight that nothing trained must have no effect.
  float scale = 1;
  /// In a column of two categories, the one that gives 0. Any third then gives a half.
  std::optional<float> other_category;
  /// If true, the value before scaling is 1 for a missing number and 0 for any other.
  bool marks_missing = false;
  Transform transform;

  bool is_number() const { return !category && !marks_missing; }

  float unscaled(float raw) const {
    if (marks_missing) return std::isnan(raw) ? 1 : 0;
    if (!category) return std::isnan(raw) ? fill : transform(raw);
    return raw == *category ? 1.0F : other_category && raw != *other_category ? 0.5F : 0.0F;
  }
  float operator()(float raw) const { return (unscaled(raw) - offset) * scale; }
};

using Encoding = std::vector<EncodedInput>;

/// Learns fills, scales, transforms and categories from the given rows alone.
Encoding learn_encoding(const Table& table, const Rows& training, Scaling scaling,
                        Inputs inputs = Inputs::plain);

/// A regression's network learns (target - mean) / deviation.
struct TargetScale {
  double mean = 0;
  double deviation = 1;
};

/// From the given rows alone. It changes nothing for classification.
TargetScale learn_target_scale(const Table& table, const Rows& training);

Dataset encode(const Table& table, const Encoding& encoding, const Rows& rows,
               TargetScale target_scale = {});

}  // namespace skerry
