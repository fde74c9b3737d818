// The two products that a layer's forward and backward passes are made of. They work on strips: a
// strip holds one input's or unit's values for a block of rows, and a layer's strips are adjacent.

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

#include "kernel/gradient/parts.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE::layers {

namespace hn = hwy::HWY_NAMESPACE;

/// Row r is always added into partial sum r % 16, however wide the target's vectors are.
constexpr std::size_t logical_lanes = 16;
constexpr std::size_t strip = block_rows;

using Tag = hn::CappedTag<float, logical_lanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
/// A tile of 4 x tile_width sums fills half of the target's registers.
constexpr std::size_t tile_width = lanes == 16 ? 4 : 2;

HWY_INLINE void fill_with_ones(float* to, std::size_t rows) {
  for (std::size_t row = 0; row < rows; row += lanes) hn::Store(hn::Set(tag, 1), tag, to + row);
}

/// Copies `count` values, and adds zeros up to `rows`.
HWY_INLINE void load_strip(const float* from, std::size_t count, std::size_t rows, float* to) {
  std::size_t row = 0;
  for (; row + lanes <= count; row += lanes) hn::Store(hn::LoadU(tag, from + row), tag, to + row);
  for (std::size_t at = row; at < rows; at += lanes) hn::Store(hn::Zero(tag), tag, to + at);
#if HWY_MEM_OPS_MIGHT_FAULT
  for (; row < count; ++row) to[row] = from[row];
#else
  if (row < count)
    hn::Store(hn::MaskedLoad(hn::FirstN(tag, count - row), tag, from + row), tag, to + row);
#endif
}

/// What a block of rows should give: a strip of labels, one of class weights, and one of targets
/// for each output.
struct Targets {
  float* labels = nullptr;
  std::size_t outputs = 0;

  float* weights() const { return labels + strip; }
  float* wanted() const { return labels + 2 * strip; }
  float* end() const { return wanted() + outputs * strip; }

  /// The rows from `count` up to `rows` get no weight.
  void load(const Dataset& data, std::size_t first, std::size_t count, std::size_t rows) const {
    float* const own_labels = labels;
    float* const own_weights = weights();
    const Label* label = &data.labels[first];
    const double* class_weights = data.class_weights.data();
    const bool alike =
        std::ranges::count(data.class_weights, 1.0) == std::ssize(data.class_weights);
    for (std::size_t row = 0; row < count; ++row) {
      own_labels[row] = static_cast<float>(static_cast<int>(label[row]));
    }
    if (alike) fill_with_ones(own_weights, rows);
    for (std::size_t row = 0; row < count && !alike; ++row) {
      own_weights[row] = static_cast<float>(class_weights[label[row]]);
    }
    std::fill(own_labels + count, own_labels + rows, 0.0F);
    std::fill(own_weights + count, own_weights + rows, 0.0F);
    for (std::size_t output = 0; output < outputs; ++output) {
      float* const to = wanted() + output * strip;
      if (!data.targets.empty()) {
        load_strip(&data.targets[output * data.rows() + first], count, rows, to);
        continue;
      }
      const Vector own_class = hn::Set(tag, static_cast<float>(outputs == 1 ? 1 : output));
      for (std::size_t row = 0; row < rows; row += lanes) {
        const auto is_own = hn::Load(tag, own_labels + row) == own_class;
        hn::Store(hn::IfThenElseZero(is_own, hn::Set(tag, 1)), tag, to + row);
      }
    }
  }
};

/// A matrix of weights, or with the steps swapped its transpose.
struct Weights {
  const float* first;
  std::size_t unit_step;
  std::size_t source_step;
};

template <std::size_t Units, std::size_t Vectors>
HWY_INLINE void combine_tile(Weights weights, const float* sources, std::size_t count, float* out) {
  Vector sums[Units * Vectors];
  for (Vector& sum : sums) sum = hn::Zero(tag);
  for (std::size_t source = 0; source < count; ++source) {
    const float* column = weights.first + source * weights.source_step;
#pragma GCC unroll 16
    for (std::size_t at = 0; at < Units * Vectors; ++at) {
      const Vector weight = hn::Set(tag, column[at / Vectors * weights.unit_step]);
      const Vector value = hn::Load(tag, sources + source * strip + at % Vectors * lanes);
      sums[at] = hn::MulAdd(weight, value, sums[at]);
    }
  }
#pragma GCC unroll 16
  for (std::size_t at = 0; at < Units * Vectors; ++at) {
    hn::Store(sums[at], tag, out + at / Vectors * strip + at % Vectors * lanes);
  }
}

/// out[unit] = the sum over sources of weight(unit, source) x sources[source].
template <std::size_t Units = 4>
void combine(Weights weights, const float* sources, std::size_t count, float* out,
             std::size_t units, std::size_t rows) {
  for (; units >= Units; units -= Units) {
    std::size_t row = 0;
    for (; row + tile_width * lanes <= rows; row += tile_width * lanes) {
      combine_tile<Units, tile_width>(weights, sources + row, count, out + row);
    }
    for (; row < rows; row += lanes)
      combine_tile<Units, 1>(weights, sources + row, count, out + row);
    weights.first += Units * weights.unit_step;
    out += Units * strip;
  }
  if constexpr (Units > 1) combine<Units - 1>(weights, sources, count, out, units, rows);
}

template <std::size_t Units, std::size_t Sources>
HWY_INLINE void correlate_tile(const float* errors, const float* sources, std::size_t count,
                               std::size_t rows, bool fresh, float* partial) {
  for (std::size_t lane = 0; lane < logical_lanes; lane += lanes) {
    Vector sums[Units * Sources];
    const auto place = [&](std::size_t at) {
      return partial + (at / Sources * count + at % Sources) * logical_lanes + lane;
    };
#pragma GCC unroll 16
    for (std::size_t at = 0; at < Units * Sources; ++at)
      sums[at] = fresh ? hn::Zero(tag) : hn::Load(tag, place(at));
    for (std::size_t row = lane; row < rows; row += logical_lanes) {
#pragma GCC unroll 16
      for (std::size_t at = 0; at < Units * Sources; ++at) {
        sums[at] = hn::MulAdd(hn::Load(tag, errors + at / Sources * strip + row),
                              hn::Load(tag, sources + at % Sources * strip + row), sums[at]);
      }
    }
#pragma GCC unroll 16
    for (std::size_t at = 0; at < Units * Sources; ++at) hn::Store(sums[at], tag, place(at));
  }
}

/// Adds errors[unit] x sources[source] to the 16 partial sums of each weight, or to zeros if
/// they are `fresh`.
template <std::size_t Units = 4>
void correlate(const float* errors, std::size_t units, const float* sources, std::size_t count,
               std::size_t rows, bool fresh, float* partial) {
  for (; units >= Units; units -= Units) {
    std::size_t source = 0;
    for (; source + tile_width <= count; source += tile_width) {
      correlate_tile<Units, tile_width>(errors, sources + source * strip, count, rows, fresh,
                                        partial + source * logical_lanes);
    }
    for (; source < count; ++source) {
      correlate_tile<Units, 1>(errors, sources + source * strip, count, rows, fresh,
                               partial + source * logical_lanes);
    }
    errors += Units * strip;
    partial += Units * count * logical_lanes;
  }
  if constexpr (Units > 1)
    correlate<Units - 1>(errors, units, sources, count, rows, fresh, partial);
}

/// Each lane gets the total of `Count` neighbouring floats, which are added in pairs.
template <std::size_t Count>
HWY_INLINE Vector neighbours_total(const float* from) {
  if constexpr (Count == 1) {
    return hn::Load(tag, from);
  } else {
    const Vector low = neighbours_total<Count / 2>(from);
    const Vector high = neighbours_total<Count / 2>(from + Count / 2 * lanes);
#if HWY_TARGET == HWY_SCALAR
    return low + high;
#else
    return hn::ConcatEven(tag, high, low) + hn::ConcatOdd(tag, high, low);
#endif
  }
}

/// Leaves the totals of `count` groups of 16 partial sums at the front. It reads up to a multiple
/// of 16 groups.
inline void total(float* partial, std::size_t count) {
  for (std::size_t at = 0; at < count; at += lanes) {
    hn::Store(neighbours_total<logical_lanes>(partial + at * logical_lanes), tag, partial + at);
  }
}

/// The floats that `total` needs for that many groups.
constexpr std::size_t partial_size(std::size_t count) {
  return hwy::RoundUpTo(count, logical_lanes) * logical_lanes;
}

}  // namespace skerry::HWY_NAMESPACE::layers
HWY_AFTER_NAMESPACE();
