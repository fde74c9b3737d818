#include "skerry/base/rng.hpp"

#include <algorithm>

#include "skerry/base/hash.hpp"
#include "skerry/base/threefry.hpp"

namespace skerry {
namespace {

std::uint32_t low_half(std::uint64_t value) {
  return static_cast<std::uint32_t>(value);
}
std::uint32_t high_half(std::uint64_t value) {
  return static_cast<std::uint32_t>(value >> 32);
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

}  // namespace skerry
