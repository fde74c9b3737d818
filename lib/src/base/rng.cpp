#include "skerry/base/rng.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/log_sum.hpp"
#include "base/threefry.hpp"

namespace skerry {
namespace {

std::uint32_t low_half(std::uint64_t value) {
  return static_cast<std::uint32_t>(value);
}
std::uint32_t high_half(std::uint64_t value) {
  return static_cast<std::uint32_t>(value >> 32);
}

/// A uniform point in the unit disc, off the x axis.
std::array<double, 2> point_in_disc(Rng& rng) {
  while (true) {
    const std::array point = {rng.uniform(-1, 1), rng.uniform(-1, 1)};
    if (point[1] != 0 && point[0] * point[0] + point[1] * point[1] < 1) return point;
  }
}

}  // namespace

Rng::Rng(std::uint64_t seed) : key_{low_half(seed), high_half(seed), 0, 0} {}

Rng Rng::fork(std::uint64_t index) const {
  return child(index, false);
}

Rng Rng::fork(std::string_view purpose) const {
  return child(Hash().add(purpose).value(), true);
}

Rng Rng::child(std::uint64_t label, bool named) const {
  const auto key = threefry(key_, low_half(label), high_half(label), named, CounterUse::fork);
  Rng forked(0);
  std::ranges::copy(key.v, forked.key_.begin());
  return forked;
}

void Rng::refill() {
  const auto block = threefry(key_, low_half(drawn_), high_half(drawn_), 0, CounterUse::stream);
  std::ranges::copy(block.v, block_.begin());
}

// Lemire 2019: the high half of a product, rejecting the few words that would bias it.
std::size_t Rng::below(std::size_t count) {
  const std::uint32_t range = low_half(count);
  std::uint64_t product = std::uint64_t{word()} * range;
  while (low_half(product) < range && low_half(product) < -range % range) {
    product = std::uint64_t{word()} * range;
  }
  return high_half(product);
}

// Marsaglia's polar method.
double Rng::normal(double mean, double deviation) {
  const auto [x, y] = point_in_disc(*this);
  const double square = x * x + y * y;
  return mean + deviation * x * std::sqrt(-2 * portable_log(square) / square);
}

// The tangent of a uniform angle has Cauchy's distribution.
double Rng::cauchy(double location, double scale) {
  const auto [x, y] = point_in_disc(*this);
  return location + scale * x / y;
}

}  // namespace skerry
