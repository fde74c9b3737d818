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
/// left, and then steps over the ones taken, so that no draw is ever repeated. The second may also
/// be one of the `archived`, which are numbered after the members.
HWY_INLINE std::array<std::size_t, 3> pick_donors(const std::uint32_t* words, std::size_t target,
                                                  std::size_t members, std::size_t archived) {
  std::size_t a = scaled(words[0], members - 1);
  std::size_t b = scaled(words[1], members + archived - 2);
  std::size_t c = scaled(words[2], members - 3);
  c += c >= b;
  b += b >= a;
  c += c >= a;
  return {a + (a >= target), b + (b >= target), c + (c >= target)};
}

/// The mutant is base + F(plus - minus), after the base has moved towards the leader, if any.
struct Donors {
  const float* base;
  const float* plus;
  const float* minus;
  const float* leader = nullptr;
};

HWY_INLINE Donors find_donors(const TrialBatch& batch, const std::uint32_t* words,
                              std::size_t target) {
  const std::size_t stride = padded(batch.genes);
  const float* const population = batch.population;
  const auto [a, b, c] = pick_donors(words, target, batch.members, batch.archived);
  if (batch.scheme.strategy == DeStrategy::rand1) {
    return {population + a * stride, population + b * stride, population + c * stride};
  }
  const float* const leader =
      population + batch.leaders[scaled(words[2], batch.leaders.size())] * stride;
  // A branch here would be a coin toss.
  const std::array homes = {population, batch.archive};
  const std::size_t home = b >= batch.members;
  const float* const minus = homes[home] + (b - home * batch.members) * stride;
  if (batch.scheme.strategy == DeStrategy::best1) return {leader, population + a * stride, minus};
  return {population + target * stride, population + a * stride, minus, leader};
}

/// The genes in an exponential crossover's run: one, and another for each draw in a row below
/// `rate`.
HWY_INLINE int run_length(const std::uint32_t* words, int rate, int genes) {
  int length = 1;
  while (length < genes && static_cast<int>(words[length / 2] >> length % 2 * 16 & 0xffff) < rate) {
    ++length;
  }
  return length;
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

  // Iota from a number that varies would go through memory, and stall each trial.
  const auto lanes = hn::Iota(ints, 0);
  const int genes = static_cast<int>(batch.genes);
  const bool binomial = batch.scheme.crossover == DeCrossover::binomial;
  for (std::size_t target = batch.first; target < batch.end; ++target) {
    const auto [base, plus, minus, leader] = find_donors(batch, words, target);
    const float* const parent = batch.population + target * stride;
    float* const trial = batch.trials + target * stride;
    const auto factor = hn::Set(floats, batch.parameters[target].mutation_factor);
    const int rate = static_cast<int>(batch.parameters[target].crossover_rate * 0x1p16);
    const int run = binomial ? 1 : run_length(words + words_per_block, rate, genes);
    const auto* const chances = reinterpret_cast<const std::uint16_t*>(words + words_per_block);
    auto past_forced =
        hn::Sub(lanes, hn::Set(ints, static_cast<int>(scaled(words[3], batch.genes))));
    for (std::size_t at = 0; at < stride; at += hn::Lanes(floats)) {
      auto start = hn::Load(floats, base + at);
      if (leader != nullptr) {
        start = hn::MulAdd(factor, hn::Sub(hn::Load(floats, leader + at), start), start);
      }
      const auto difference = hn::Sub(hn::Load(floats, plus + at), hn::Load(floats, minus + at));
      const auto mutant = hn::MulAdd(factor, difference, start);  // Eq. 1
      auto crosses = hn::Eq(past_forced, hn::Zero(ints));
      if (binomial) {
        const auto chance = hn::PromoteTo(ints, hn::LoadU(halves, chances + at));
        crosses = hn::Or(crosses, hn::Lt(chance, hn::Set(ints, rate)));
      } else {
        const auto lap =
            hn::IfThenElseZero(hn::Lt(past_forced, hn::Zero(ints)), hn::Set(ints, genes));
        crosses = hn::Lt(hn::Add(past_forced, lap), hn::Set(ints, run));
      }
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
