#include "kernel/population/tiles.hpp"

#include <algorithm>

#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

/// The errors of the tiles between two looks must add up within 32 bits.
constexpr double most_error_units = 0x1p31 / (most_tiles_per_look * tile_rows);
/// The kernel rounds by adding 2^23, which holds for values below that. An output is at most 2 from
/// its target, and a little is spared for tanh's error.
constexpr double most_squared_units = 0x1p23 / 4.001;
/// Fewer values than this are packed sooner than threads start.
constexpr std::size_t values_per_thread = 1 << 15;

void pack_labels(Tiles& tiles, const Dataset& data, const Rows& order) {
  const double heaviest = std::ranges::max(data.class_weights);
  const double per_error = most_error_units / heaviest;
  const double per_square = most_squared_units / heaviest / static_cast<double>(data.classes());
  tiles.error_unit = 1 / (per_error * static_cast<double>(data.rows()));
  tiles.squared_unit = 1 / (per_square * static_cast<double>(data.rows()));
  tiles.labels.resize(tiles.count * tile_rows);
  tiles.error_units.resize(tiles.labels.size());
  tiles.squared_units.resize(tiles.labels.size());
  for (std::size_t at = 0; at < order.size(); ++at) {
    const Label label = data.labels[order[at]];
    tiles.labels[at] = label;
    tiles.error_units[at] = static_cast<std::uint32_t>(data.class_weights[label] * per_error);
    tiles.squared_units[at] = static_cast<float>(data.class_weights[label] * per_square);
  }
}

}  // namespace

void Tiles::pack(const Dataset& data, const Rows& order) {
  count = (data.rows() + tile_rows - 1) / tile_rows;
  inputs = data.inputs();
  classes = data.classes();
  pack_labels(*this, data, order);

  values.resize(count * inputs * tile_rows);
  std::vector<char> is_live(inputs * count);
  const std::size_t threads = std::min(available_threads(), values.size() / values_per_thread);
  parallel_for(inputs, threads, [&](std::size_t input, std::size_t /*thread*/) {
    const float* const source = data.input(input).data();
    for (std::size_t tile = 0; tile < count; ++tile) {
      float* const target = &values[(tile * inputs + input) * tile_rows];
      const auto rows = std::span(order).subspan(tile * tile_rows);
      const std::size_t filled = std::min(tile_rows, rows.size());
      for (std::size_t lane = 0; lane < filled; ++lane) target[lane] = source[rows[lane]];
      is_live[input * count + tile] =
          static_cast<char>(std::any_of(target, target + filled, [](float x) { return x != 0; }));
    }
  });

  live.resize(count * inputs);
  live_counts.assign(count, 0);
  for (std::size_t tile = 0; tile < count; ++tile) {
    for (std::uint32_t input = 0; input < inputs; ++input) {
      if (is_live[input * count + tile] != 0) live[tile * inputs + live_counts[tile]++] = input;
    }
  }
}

}  // namespace skerry
