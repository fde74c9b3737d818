#include "kernel/population/tiles.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "skerry/data/splits.hpp"

namespace skerry {
namespace {

/// More bands would drop losers sooner, but leave fewer inputs that are zero in a whole tile.
constexpr std::size_t bands = 8;
constexpr std::size_t sampled_losses = 512;

}  // namespace

// Splits on one input after another, the rarest first: the few rows that use a rare input end up in
// a few tiles, and all other tiles are free of it.
Rows rows_by_zero_pattern(const Dataset& data) {
  std::vector<std::pair<std::size_t, std::size_t>> sparse;
  for (std::size_t input = 0; input < data.inputs(); ++input) {
    const std::size_t zeros = std::ranges::count(data.input(input), 0.0F);
    if (zeros >= std::max(data.rows() / 2, tile_rows)) sparse.emplace_back(zeros, input);
  }
  Rows rows = all_rows(data.rows());
  std::ranges::sort(sparse);
  for (const auto& [zeros, input] : sparse) {
    const std::span<const float> values = data.input(input);
    std::stable_partition(rows.begin(), rows.end(),
                          [&](std::uint32_t row) { return values[row] != 0; });
  }
  return rows;
}

Rows rows_by_falling_loss(const Rows& rows, std::span<const float> loss) {
  std::vector<float> sample(std::min(sampled_losses, loss.size()));
  for (std::size_t at = 0; at < sample.size(); ++at) {
    sample[at] = loss[at * loss.size() / sample.size()];
  }
  std::ranges::sort(sample, std::greater{});
  std::array<float, bands> floors{};
  for (std::size_t band = 1; band < bands; ++band) {
    floors[band] = sample[band * sample.size() / bands];
  }

  std::vector<std::uint8_t> band_of(loss.size());
  std::array<std::size_t, bands + 1> starts{};
  for (std::size_t row = 0; row < loss.size(); ++row) {
    band_of[row] = std::ranges::count_if(floors, [&](float floor) { return loss[row] < floor; });
    ++starts[band_of[row] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Rows ordered(rows.size());
  for (const auto row : rows) ordered[starts[band_of[row]]++] = row;
  return ordered;
}

}  // namespace skerry
