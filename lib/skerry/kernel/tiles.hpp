#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "skerry/base/aligned.hpp"
#include "skerry/data/dataset.hpp"

namespace skerry {

inline constexpr std::size_t tile_rows = 64;
/// The kernel adds up this many tiles, at most, before it looks at a total.
inline constexpr std::size_t most_tiles_per_look = 8;

/// A dataset as the kernel reads it: tile after tile, and within a tile input after input, so that
/// rows lie across SIMD lanes. Rows that pad the last tile weigh nothing.
///
/// Each row's loss is rounded to a whole number of units. Integer sums are the same in any order,
/// so neither lane width, row order nor thread count can change a cost.
struct Tiles {
  std::size_t count = 0;
  std::size_t inputs = 0;
  std::size_t classes = 0;
  AlignedVector<float> values;
  AlignedVector<std::uint32_t> labels;
  /// For each row, the units of misclassifying it, and of a squared error of 1.
  AlignedVector<std::uint32_t> error_units;
  AlignedVector<float> squared_units;
  /// What one unit of each adds to the mean over rows.
  double error_unit = 0;
  double squared_unit = 0;
  /// For each tile, `inputs` places that start with the `live_counts` inputs worth reading.
  std::vector<std::uint32_t> live;
  std::vector<std::uint32_t> live_counts;

  /// Lays out the rows in the given order, reusing the memory of an earlier call.
  void pack(const Dataset& data, const Rows& order, bool skip_zeros);

  std::span<const std::uint32_t> live_inputs(std::size_t tile) const {
    return {live.data() + tile * inputs, live_counts[tile]};
  }
};

}  // namespace skerry
