#pragma once

// Makes a column of numbers safe for a network: bounds against extreme cells, and a logarithm
// against a long tail.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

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
    x = std::clamp(x, bounds.low, bounds.high);
    return gain == 0 ? x : cheap_log((x - centre) * gain);
  }
};

/// The range of all but the extreme numbers: a few, or one repeated value, that a wide gap parts
/// from the rest. `numbers` holds at least one, and no NaN.
Bounds usual_range(std::span<const float> numbers);

/// The bounds lie a little outside the usual range.
Transform learn_transform(std::span<const float> numbers);

/// Many different extreme numbers on one side may mean something. If there are such, this is a
/// logarithm over the whole range, for a second input that tells them apart.
std::optional<Transform> learn_tail(std::span<const float> numbers, const Transform& usual);

}  // namespace skerry
