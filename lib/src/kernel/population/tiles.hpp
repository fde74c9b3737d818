#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernel/population/genome.hpp"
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
  void pack(const Dataset& data, const Rows& order);

  std::span<const std::uint32_t> live_inputs(std::size_t tile) const {
    return {live.data() + tile * inputs, live_counts[tile]};
  }
};

/// Every row, with rows that are zero in the same inputs side by side.
Rows rows_by_zero_pattern(const Dataset& data);

/// The same rows in a few bands of falling `loss`, which is indexed by row. Within a band they keep
/// their order, and so most of their grouping by zeros.
Rows rows_by_falling_loss(const Rows& rows, std::span<const float> loss);

/// One network on its way through the tiles.
struct Runner {
  const Candidate* candidate;
  /// It drops out once `errors + squares * square_price` is above this.
  double ceiling;
  /// Running totals, in the tiles' units.
  std::int64_t errors;
  std::int64_t squares;

  bool within_ceiling(double square_price) const {
    return static_cast<double>(errors) + static_cast<double>(squares) * square_price <= ceiling;
  }
};

inline constexpr std::size_t most_runners = 64;

struct Scan {
  const Tiles& tiles;
  std::size_t first_tile;
  std::size_t end_tile;
  /// Of every runner: 1 or 2.
  std::size_t hidden_layers;
  /// The target of every output but the class's own, whose target is 1.
  float low_target;
  double square_price;
  /// If set, each row's loss is added here, in tile order.
  float* row_losses = nullptr;
};

/// Adds the tiles' losses to each runner, with tanh in every unit. A runner with a weight that is
/// not a number, or so large that sums could overflow, gets a negative ceiling instead.
void scan_tiles(const Scan& scan, std::span<Runner> runners);

}  // namespace skerry
