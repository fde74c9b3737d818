#include "kernel/population/tiles.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/population/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/population/strip-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

bool weights_are_sound(const float* weights, std::size_t count) {
  auto sound = hn::FirstN(floats, lanes);
  for (std::size_t at = 0; at < count; at += lanes) {
    sound = hn::And(sound, hn::Lt(hn::Abs(hn::Load(floats, weights + at)), hn::Set(floats, 1e18F)));
  }
  return hn::AllTrue(floats, sound);
}

/// The losses since the last look, lane by lane.
struct StripLoss {
  Words errors;
  /// Each row also adds `rounding_bits`, modulo 2^32.
  Words squares;
};

HWY_INLINE void add_row_losses(const Scan& scan, const RowLosses& rows, float* totals) {
  const hn::RebindToSigned<decltype(floats)> ints;
  const Floats price = hn::Set(floats, static_cast<float>(scan.square_price));
  for (std::size_t part = 0; part < strip_vectors; ++part, totals += lanes) {
    const Floats loss = hn::MulAdd(hn::Sub(rows.squares[part], hn::Set(floats, rounding)), price,
                                   hn::ConvertTo(floats, hn::BitCast(ints, rows.errors[part])));
    hn::Store(hn::Add(loss, hn::Load(floats, totals)), floats, totals);
  }
}

/// Room for a strip's activations.
struct Buffers {
  /// Neighbouring runners take turns with these, for their last hidden layer.
  std::array<float*, 2> last;
  /// The first of two hidden layers, and the indices 0, 1, ... by which the second reads it.
  float* front;
  const std::uint32_t* neurons;
};

/// They last until the thread's next call.
template <std::size_t HiddenLayers>
HWY_INLINE Buffers buffers_for(std::size_t widest) {
  thread_local AlignedVector<float> activations;
  const std::size_t layer = widest * strip_rows;
  if (activations.size() < (1 + HiddenLayers) * layer)
    activations.resize((1 + HiddenLayers) * layer);
  Buffers buffers{{activations.data(), activations.data() + layer}, nullptr, nullptr};
  if constexpr (HiddenLayers == 2) {
    thread_local std::vector<std::uint32_t> neurons;
    neurons.resize(widest);
    std::iota(neurons.begin(), neurons.end(), 0);
    buffers.front = activations.data() + 2 * layer;
    buffers.neurons = neurons.data();
  }
  return buffers;
}

/// Adds the losses of the strip that starts at `row`. One runner's output layer follows the next
/// one's hidden layer, so that neither starts by waiting for a division.
template <std::size_t HiddenLayers>
HWY_INLINE void score_strip(const Scan& scan, std::size_t row, std::span<Runner* const> running,
                            const Buffers& buffers, StripLoss* HWY_RESTRICT losses) {
  const Tiles& tiles = scan.tiles;
  const std::size_t tile = row / tile_rows;
  const float* const values =
      tiles.values.data() + tile * tiles.inputs * tile_rows + row % tile_rows;
  const std::span<const std::uint32_t> live = tiles.live_inputs(tile);
  const Strip strip{&tiles.labels[row], &tiles.error_units[row], &tiles.squared_units[row],
                    scan.low_target};
  Shape shape{tiles.inputs, 0, tiles.classes};
  for (std::size_t at = 0; at <= running.size(); ++at) {
    if (at < running.size()) {
      const Runner& runner = *running[at];
      // Either list leaves out only products that are zero, so the shorter one will do.
      const bool own = runner.candidate->inputs.data() != nullptr &&
                       runner.candidate->inputs.size() < live.size();
      shape.hidden = runner.candidate->hidden;
      const std::span<const std::uint32_t> inputs = own ? runner.candidate->inputs : live;
      const float* const weights = runner.candidate->weights;
      if constexpr (HiddenLayers == 1) {
        hidden_layer(shape, weights, inputs, values, tile_rows, buffers.last[at % 2]);
      } else {
        hidden_layer(shape.front(), weights, inputs, values, tile_rows, buffers.front);
        hidden_layer(shape.back(), weights + shape.front().weights(),
                     {buffers.neurons, shape.hidden}, buffers.front, strip_rows,
                     buffers.last[at % 2]);
      }
    }
    if (at == 0) continue;
    const Runner& runner = *running[at - 1];
    shape.hidden = runner.candidate->hidden;
    const std::size_t front = HiddenLayers == 1 ? 0 : shape.front().weights();
    const RowLosses rows =
        output_layer(strip, HiddenLayers == 1 ? shape : shape.back(),
                     runner.candidate->weights + front, buffers.last[(at - 1) % 2]);
    StripLoss total = losses[at - 1];
    for (std::size_t part = 0; part < strip_vectors; ++part) {
      total.errors = hn::Add(total.errors, rows.errors[part]);
      total.squares = hn::Add(total.squares, hn::BitCast(words, rows.squares[part]));
    }
    losses[at - 1] = total;
    if (HWY_UNLIKELY(scan.row_losses != nullptr)) add_row_losses(scan, rows, scan.row_losses + row);
  }
}

// All runners cross one tile before any goes on. The tile stays in cache, neighbouring runners
// overlap in the pipeline, and dropping one needs no branch that could be mispredicted.
template <std::size_t HiddenLayers>
HWY_NOINLINE void scan_at_depth(const Scan& scan, std::span<Runner> runners) {
  std::array<Runner*, most_runners> running;
  std::size_t count = 0;
  std::size_t widest = 0;
  for (Runner& runner : runners) {
    const Shape shape{scan.tiles.inputs, runner.candidate->hidden, scan.tiles.classes,
                      HiddenLayers};
    if (!weights_are_sound(runner.candidate->weights, shape.weights())) runner.ceiling = -1;
    if (runner.within_ceiling(scan.square_price)) running[count++] = &runner;
    widest = std::max(widest, runner.candidate->hidden);
  }
  const Buffers buffers = buffers_for<HiddenLayers>(widest);

  // Adding up the lanes costs as much as a small network does, so on long data it is done less
  // often.
  const std::size_t look_rows =
      tile_rows * std::clamp<std::size_t>(scan.tiles.count / 24, 1, most_tiles_per_look);
  const std::size_t end_row = scan.end_tile * tile_rows;
  StripLoss losses[most_runners];
  for (std::size_t row = scan.first_tile * tile_rows; row < end_row && count > 0;) {
    const std::size_t rows = std::min(look_rows, end_row - row);
    for (std::size_t at = 0; at < count; ++at) losses[at] = {hn::Zero(words), hn::Zero(words)};
    for (const std::size_t look = row + rows; row < look; row += strip_rows) {
      score_strip<HiddenLayers>(scan, row, {running.data(), count}, buffers, losses);
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; ++at) {
      Runner& runner = *running[at];
      runner.errors += hn::GetLane(hn::SumOfLanes(words, losses[at].errors));
      runner.squares += static_cast<std::uint32_t>(
          hn::GetLane(hn::SumOfLanes(words, losses[at].squares)) - rows * rounding_bits);
      running[kept] = &runner;
      kept += runner.within_ceiling(scan.square_price);
    }
    count = kept;
  }
}

// Each depth has its own copy of the loop, so that one layer pays nothing for the other.
void scan_tiles(const Scan& scan, std::span<Runner> runners) {
  if (scan.hidden_layers == 1) return scan_at_depth<1>(scan, runners);
  scan_at_depth<2>(scan, runners);
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(scan_tiles);

void scan_tiles(const Scan& scan, std::span<Runner> runners) {
  HWY_DYNAMIC_DISPATCH(scan_tiles)(scan, runners);
}

}  // namespace skerry
#endif
