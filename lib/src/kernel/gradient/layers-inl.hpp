// The two products that a layer's forward and backward passes are made of. They work on strips: a
// strip holds one input's or unit's values for a block of rows, and a layer's strips are adjacent.

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

#include "skerry/data/dataset.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE::layers {

namespace hn = hwy::HWY_NAMESPACE;

/// Row r is always added into partial sum r % 16, however wide the target's vectors are.
constexpr std::size_t logical_lanes = 16;
constexpr std::size_t strip = 128;

using Tag = hn::CappedTag<float, logical_lanes>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
/// A tile of 4 x tile_width sums fills half of the target's registers.
constexpr std::size_t tile_width = lanes == 16 ? 4 : 2;

HWY_INLINE void fill_with_ones(float* to, std::size_t rows) {
  for (std::size_t row = 0; row < rows; row += lanes) hn::Store(hn::Set(tag, 1), tag, to + row);
}

/// Writes a strip of targets, one of class weights, one of ones for the bias, and one per input.
/// Returns the rows rounded up to whole logical vectors; a row past the end has no weight.
HWY_INLINE std::size_t load_rows(const Dataset& data, std::span<const std::size_t> inputs,
                                 std::size_t first, std::size_t count, float* strips) {
  const std::size_t rows = hwy::RoundUpTo(count, logical_lanes);
  std::fill_n(strips + rows - logical_lanes, logical_lanes, 0.0F);
  std::fill_n(strips + strip + rows - logical_lanes, logical_lanes, 0.0F);
  const Label* label = &data.labels[first];
  const double* class_weights = data.class_weights.data();
  const bool alike = std::ranges::count(data.class_weights, 1.0) == std::ssize(data.class_weights);
  for (std::size_t row = 0; row < count; ++row) {
    strips[row] = static_cast<float>(static_cast<int>(label[row]));
    strips[strip + row] = alike ? 1 : static_cast<float>(class_weights[label[row]]);
  }
  if (data.is_regression()) std::copy_n(&data.targets[first], count, strips);
  float* to = strips + 2 * strip;
  fill_with_ones(to, rows);
  for (const std::size_t input : inputs) {
    to += strip;
    const float* from = &data.input(input)[first];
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
  return rows;
}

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
                               std::size_t rows, float* partial) {
  for (std::size_t lane = 0; lane < logical_lanes; lane += lanes) {
    Vector sums[Units * Sources];
    const auto place = [&](std::size_t at) {
      return partial + (at / Sources * count + at % Sources) * logical_lanes + lane;
    };
#pragma GCC unroll 16
    for (std::size_t at = 0; at < Units * Sources; ++at) sums[at] = hn::Load(tag, place(at));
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

/// Adds errors[unit] x sources[source] to the 16 partial sums of each weight.
template <std::size_t Units = 4>
void correlate(const float* errors, std::size_t units, const float* sources, std::size_t count,
               std::size_t rows, float* partial) {
  for (; units >= Units; units -= Units) {
    std::size_t source = 0;
    for (; source + tile_width <= count; source += tile_width) {
      correlate_tile<Units, tile_width>(errors, sources + source * strip, count, rows,
                                        partial + source * logical_lanes);
    }
    for (; source < count; ++source) {
      correlate_tile<Units, 1>(errors, sources + source * strip, count, rows,
                               partial + source * logical_lanes);
    }
    errors += Units * strip;
    partial += Units * count * logical_lanes;
  }
  if constexpr (Units > 1) correlate<Units - 1>(errors, units, sources, count, rows, partial);
}

/// Leaves the totals of `count` groups of 16 partial sums at the front, adding neighbours in pairs.
inline void total(float* partial, std::size_t count) {
  for (std::size_t left = count * logical_lanes / 2; left >= count; left /= 2) {
#pragma omp simd
    for (std::size_t at = 0; at < left; ++at) partial[at] = partial[2 * at] + partial[2 * at + 1];
  }
}

}  // namespace skerry::HWY_NAMESPACE::layers
HWY_AFTER_NAMESPACE();
