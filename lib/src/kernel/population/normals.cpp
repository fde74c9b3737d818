#include "kernel/population/normals.hpp"

#include <bit>
#include <numbers>

#include "base/threefry.hpp"
#include "skerry/base/aligned.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/population/normals.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

/// Blocks are drawn this many at a time, however wide the target's vectors are.
constexpr std::size_t group = 16;
constexpr std::size_t words_per_block = 4;

constexpr hn::CappedTag<float, group> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;
using Ints = hn::Vec<decltype(ints)>;

/// Writes the first word of each block, then the second of each, and so on. The compiler
/// vectorises this for each target.
HWY_NOINLINE void draw_group(const Rng::Key& key, std::uint32_t first, std::uint32_t generation,
                             std::uint32_t member, std::int32_t* HWY_RESTRICT words) {
#pragma GCC unroll 1
  for (std::uint32_t lane = 0; lane < group; ++lane) {
    const auto block = threefry(key, first + lane, generation, member, CounterUse::bulk);
    for (std::size_t word = 0; word < words_per_block; ++word)
      words[word * group + lane] = static_cast<std::int32_t>(block.v[word]);
  }
}

/// The coefficients start with the constant one.
template <class... Higher>
HWY_INLINE Floats polynomial(Floats x, float constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return hn::Set(floats, constant);
  } else {
    return hn::MulAdd(polynomial(x, higher...), x, hn::Set(floats, constant));
  }
}

/// With x = m 2^e and m within a factor of sqrt 2 of 1, ln x = e ln 2 + 2 atanh((m - 1) / (m + 1)).
HWY_INLINE Floats logarithm(Floats x) {
  const Ints bits = hn::BitCast(ints, x);
  const Ints least_m = hn::Set(ints, std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2));
  const Ints e = hn::ShiftRight<23>(hn::Sub(bits, least_m));
  const Floats m = hn::BitCast(floats, hn::Sub(bits, hn::ShiftLeft<23>(e)));
  const Floats ratio = hn::Div(hn::Sub(m, hn::Set(floats, 1)), hn::Add(m, hn::Set(floats, 1)));
  const Floats series = polynomial(hn::Mul(ratio, ratio), 2, 2.F / 3, 2.F / 5, 2.F / 7, 2.F / 9);
  return hn::MulAdd(hn::ConvertTo(floats, e), hn::Set(floats, std::numbers::ln2_v<float>),
                    hn::Mul(ratio, series));
}

/// Box and Muller's transform: the two coordinates of a point at a uniform angle, and at the radius
/// sqrt(-2 ln u) for a uniform u. As u is at least 2^-31, the radius is at most 6.6.
HWY_INLINE void box_muller(Ints radius_word, Ints angle_word, Floats& x, Floats& y) {
  const Ints odd = hn::Or(hn::And(radius_word, hn::Set(ints, INT32_MAX)), hn::Set(ints, 1));
  const Floats u = hn::Mul(hn::ConvertTo(floats, odd), hn::Set(floats, 0x1p-31F));
  const Floats radius = hn::Sqrt(hn::Mul(hn::Set(floats, -2), logarithm(u)));

  // Taylor's series serve for the right half of the circle, and the bit that u left mirrors it.
  const Floats angle = hn::Mul(hn::ConvertTo(floats, angle_word),
                               hn::Set(floats, std::numbers::pi_v<float> * 0x1p-32F));
  const Floats square = hn::Mul(angle, angle);
  const Floats cosine = polynomial(square, 1, -1.F / 2, 1.F / 24, -1.F / 720, 1.F / 40'320,
                                   -1.F / 3'628'800, 1 / 479'001'600.F);
  const Floats sine = hn::Mul(angle, polynomial(square, 1, -1.F / 6, 1.F / 120, -1.F / 5'040,
                                                1.F / 362'880, -1 / 39'916'800.F));
  const Floats mirror = hn::BitCast(floats, hn::And(radius_word, hn::Set(ints, INT32_MIN)));
  x = hn::Mul(hn::Xor(radius, mirror), cosine);
  y = hn::Mul(radius, sine);
}

}  // namespace

void draw_normals(const Rng& rng, std::uint32_t generation, std::uint32_t member,
                  std::span<float> normals) {
  const std::size_t count = padded(normals.size());
  alignas(cache_line) std::int32_t words[words_per_block * group];
  for (std::size_t first = 0; first < count; first += 2 * group) {
    const std::size_t used = first % std::size(words);
    if (used == 0) {
      draw_group(rng.key(), static_cast<std::uint32_t>(first / words_per_block), generation, member,
                 words);
    }
    for (std::size_t lane = 0; lane < group; lane += hn::Lanes(floats)) {
      Floats x;
      Floats y;
      box_muller(hn::Load(ints, words + used + lane), hn::Load(ints, words + used + group + lane),
                 x, y);
      hn::Store(x, floats, normals.data() + first + lane);
      if (first + group < count) hn::Store(y, floats, normals.data() + first + group + lane);
    }
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(draw_normals);

void draw_normals(const Rng& rng, std::uint32_t generation, std::uint32_t member,
                  std::span<float> normals) {
  HWY_DYNAMIC_DISPATCH(draw_normals)(rng, generation, member, normals);
}

}  // namespace skerry
#endif
