#include "skerry/kernel/scan.hpp"

#include <algorithm>
#include <array>

#include "skerry/kernel/genome.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skerry/kernel/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "skerry/kernel/strip-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

bool weights_are_sound(const float* weights, std::size_t count) {
  auto sound = hn::FirstN(floats, lanes);
  for (std::size_t at = 0; at < count; at += lanes) {
    sound = hn::And(sound, hn::Lt(hn::Abs(hn::Load(floats, weights + at)), hn::Set(floats, 1e18F)));
  }
  return hn::AllTrue(floats, sound);
}

HWY_INLINE void score_tile(const Scan& scan, std::size_t tile, Runner& runner, float* scratch) {
  const Tiles& tiles = scan.tiles;
  const Shape shape{tiles.inputs, runner.hidden, tiles.classes};
  // Either list leaves out only products that are zero, so the shorter one will do.
  std::span<const std::uint32_t> inputs = tiles.live_inputs(tile);
  if (runner.inputs.data() != nullptr && runner.inputs.size() < inputs.size()) {
    inputs = runner.inputs;
  }
  StripLoss total{hn::Zero(words), hn::Zero(words)};
  for (std::size_t offset = 0; offset < tile_rows; offset += strip_rows) {
    const float* const values = tiles.values.data() + tile * tiles.inputs * tile_rows + offset;
    hidden_layer(shape, runner.weights, inputs, values, scratch);
    output_layer(scan, shape, runner.weights, scratch, tile * tile_rows + offset, total);
  }
  runner.errors += hn::GetLane(hn::SumOfLanes(words, total.errors));
  runner.squares += static_cast<std::uint32_t>(hn::GetLane(hn::SumOfLanes(words, total.squares)) -
                                               tile_rows * rounding_bits);
}

// All runners cross one tile before any goes on. The tile stays in cache, neighbouring runners
// overlap in the pipeline, and dropping one needs no branch that could be mispredicted.
void scan_tiles(const Scan& scan, std::span<Runner> runners) {
  std::array<Runner*, most_runners> running;
  std::size_t count = 0;
  std::size_t widest = 0;
  for (Runner& runner : runners) {
    const Shape shape{scan.tiles.inputs, runner.hidden, scan.tiles.classes};
    if (!weights_are_sound(runner.weights, shape.weights())) runner.ceiling = -1;
    if (runner.within_ceiling(scan.square_price)) running[count++] = &runner;
    widest = std::max(widest, runner.hidden);
  }
  thread_local AlignedVector<float> activations;
  if (activations.size() < widest * strip_rows) activations.resize(widest * strip_rows);
  float* const scratch = activations.data();

  for (std::size_t tile = scan.first_tile; tile < scan.end_tile && count > 0; ++tile) {
    for (Runner* runner : std::span(running).first(count)) score_tile(scan, tile, *runner, scratch);
    std::size_t kept = 0;
    for (Runner* runner : std::span(running).first(count)) {
      running[kept] = runner;
      kept += runner->within_ceiling(scan.square_price);
    }
    count = kept;
  }
}

void kernel_tanh(std::span<float> values) {
  for (float& value : values) value = hn::GetLane(fast_tanh(floats, hn::Set(floats, value)));
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(scan_tiles);
HWY_EXPORT(kernel_tanh);

void scan_tiles(const Scan& scan, std::span<Runner> runners) {
  HWY_DYNAMIC_DISPATCH(scan_tiles)(scan, runners);
}

void kernel_tanh(std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(kernel_tanh)(values);
}

}  // namespace skerry
#endif
