#pragma once

#include <cstdint>
#include <span>

#include "skerry/kernel/tiles.hpp"

namespace skerry {

/// One network on its way through the tiles.
struct Runner {
  /// Laid out as Shape says, aligned, and readable up to the end of its last cache line.
  const float* weights;
  std::size_t hidden;
  /// If it has data, the only inputs whose weights are not zero.
  std::span<const std::uint32_t> inputs;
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
  /// The target of every output but the class's own, whose target is 1.
  float low_target;
  double square_price;
  /// If set, each row's loss is added here, in tile order.
  float* row_losses = nullptr;
};

/// Adds the tiles' losses to each runner, with tanh in every unit. A runner with a weight that is
/// not a number, or so large that sums could overflow, gets a negative ceiling instead.
void scan_tiles(const Scan& scan, std::span<Runner> runners);

/// The kernel's tanh, for measuring its accuracy.
void kernel_tanh(std::span<float> values);

}  // namespace skerry
