#include "kernel/population/de_trials.hpp"

#include "base/threefry.hpp"
#include "skerry/base/aligned.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/population/de_trials.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t words_per_block = 4;
/// Each gene's crossover draw takes half a word.
constexpr std::size_t genes_per_block = 2 * words_per_block;

/// The generation's blocks from `first` on. The compiler vectorises this for each target.
HWY_NOINLINE void draw_blocks(const Rng::Key key, std::uint32_t generation, std::uint32_t first,
                              std::size_t count, std::uint32_t* HWY_RESTRICT words) {
  for (std::size_t group = 0; group < count; group += 16, first += 16) {
#pragma GCC unroll 1
    for (std::uint32_t lane = 0; lane < 16; ++lane, words += words_per_block) {
      const auto block = threefry(key, first + lane, generation, 0, CounterUse::bulk);
      for (std::size_t word = 0; word < words_per_block; ++word) words[word] = block.v[word];
    }
  }
}

HWY_INLINE std::size_t scaled(std::uint32_t word, std::size_t count) {
  return static_cast<std::size_t>(std::uint64_t{word} * count >> 32);
}

/// Three members that differ from each other and from `target`. Each is drawn from those that are
/// left, and then steps over the ones taken, so that no draw is ever repeated.
HWY_INLINE std::array<std::size_t, 3> pick_donors(const std::uint32_t* words, std::size_t target,
                                                  std::size_t members) {
  std::size_t a = scaled(words[0], members - 1);
  std::size_t b = scaled(words[1], members - 2);
  std::size_t c = scaled(words[2], members - 3);
  c += c >= b;
  b += b >= a;
  c += c >= a;
  return {a + (a >= target), b + (b >= target), c + (c >= target)};
}

void make_trials(const TrialBatch& batch) {
  const hn::CappedTag<float, 16> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  const hn::Rebind<std::uint16_t, decltype(floats)> halves;
  const std::size_t stride = padded(batch.genes);
  // A member's first block picks its donors and its forced gene.
  const std::size_t blocks = 1 + stride / genes_per_block;
  const std::size_t count = (batch.end - batch.first) * blocks;
  thread_local AlignedVector<std::uint32_t> draws;
  if (draws.size() < padded(count) * words_per_block) draws.resize(padded(count) * words_per_block);
  const std::uint32_t* words = draws.data();
  draw_blocks(batch.rng.key(), batch.generation, static_cast<std::uint32_t>(batch.first * blocks),
              count, draws.data());

  const auto factor = hn::Set(floats, batch.parameters.mutation_factor);
  const auto rate = hn::Set(ints, static_cast<int>(batch.parameters.crossover_rate * 0x1p16));
  const float* const population = batch.population;
  for (std::size_t target = batch.first; target < batch.end; ++target) {
    const auto [r1, r2, r3] = pick_donors(words, target, batch.members);
    const float* const base = population + r1 * stride;
    const float* const plus = population + r2 * stride;
    const float* const minus = population + r3 * stride;
    const float* const parent = population + target * stride;
    float* const trial = batch.trials + target * stride;
    const auto* const chances = reinterpret_cast<const std::uint16_t*>(words + words_per_block);
    auto past_forced = hn::Iota(ints, -static_cast<int>(scaled(words[3], batch.genes)));
    for (std::size_t at = 0; at < stride; at += hn::Lanes(floats)) {
      const auto difference = hn::Sub(hn::Load(floats, plus + at), hn::Load(floats, minus + at));
      const auto mutant = hn::MulAdd(factor, difference, hn::Load(floats, base + at));  // Eq. 1
      const auto chance = hn::PromoteTo(ints, hn::LoadU(halves, chances + at));
      const auto crosses = hn::Or(hn::Lt(chance, rate), hn::Eq(past_forced, hn::Zero(ints)));
      hn::Store(hn::IfThenElse(hn::RebindMask(floats, crosses), mutant,
                               hn::Load(floats, parent + at)),  // Eq. 2
                floats, trial + at);
      past_forced = hn::Add(past_forced, hn::Set(ints, static_cast<int>(hn::Lanes(floats))));
    }
    words += blocks * words_per_block;
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(make_trials);

void make_trials(const TrialBatch& batch) {
  HWY_DYNAMIC_DISPATCH(make_trials)(batch);
}

}  // namespace skerry
#endif
