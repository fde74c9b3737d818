#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace skerry {

/// SplitMix64's finaliser: each bit of the result depends on every bit of `x`.
constexpr std::uint64_t scrambled(std::uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

/// Equal for equal floats.
inline std::uint32_t key_of(float value) {
  return std::bit_cast<std::uint32_t>(value + 0.0F);  // The sum turns -0 into 0.
}

/// Numbers keys 0, 1, 2, ... as they first appear. It is a flat hash table, since a node for each
/// key makes std::unordered_map several times slower on millions of rows.
class Numbering {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  /// There is room for `most_keys` different keys.
  explicit Numbering(std::size_t most_keys) : slots_(std::bit_ceil(2 * most_keys + 1), absent) {}

  std::uint32_t add(std::uint64_t key) {
    std::uint32_t& number = slots_[slot_of(key)];
    if (number == absent) {
      number = static_cast<std::uint32_t>(keys_.size());
      keys_.push_back(key);
    }
    return number;
  }
  std::uint32_t find(std::uint64_t key) const { return slots_[slot_of(key)]; }
  std::size_t size() const { return keys_.size(); }

 private:
  std::size_t slot_of(std::uint64_t key) const {
    for (std::size_t slot = scrambled(key);; ++slot) {
      slot &= slots_.size() - 1;
      if (slots_[slot] == absent || keys_[slots_[slot]] == key) return slot;
    }
  }

  std::vector<std::uint32_t> slots_;
  std::vector<std::uint64_t> keys_;
};

}  // namespace skerry
