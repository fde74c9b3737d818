#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

namespace skerry {

/// A counter-based random stream, keyed by what it is for:
/// `Rng(seed).fork("split").fork(repeat)`. A fork ignores how much its parent has drawn, so no
/// result depends on the order in which work is done.
class Rng {
 public:
  using Key = std::array<std::uint32_t, 4>;

  explicit Rng(std::uint64_t seed);

  [[nodiscard]] Rng fork(std::uint64_t index) const;
  [[nodiscard]] Rng fork(std::string_view purpose) const;

  std::uint32_t word() {
    if (drawn_ % block_.size() == 0) refill();
    return block_[drawn_++ % block_.size()];
  }
  /// Uniform on 0 .. count - 1, without bias. `count` is below 2^32.
  std::size_t below(std::size_t count);
  /// Uniform on [low, high).
  double uniform(double low = 0, double high = 1) { return low + (high - low) * word() * 0x1p-32; }

  // Neither of these two calls the maths library, whose last bits differ between systems.
  double normal(double mean = 0, double deviation = 1);
  double cauchy(double location = 0, double scale = 1);

  template <class T>
  void shuffle(std::span<T> items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

  const Key& key() const { return key_; }

 private:
  Rng child(std::uint64_t label, bool named) const;
  void refill();

  Key key_;
  std::array<std::uint32_t, 4> block_{};
  std::uint64_t drawn_ = 0;
};

}  // namespace skerry
