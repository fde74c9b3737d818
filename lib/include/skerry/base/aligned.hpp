#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace skerry {

inline constexpr std::size_t cache_line = 64;

/// Gives whole cache lines, so that SIMD loads are aligned and no two arrays share a line.
template <class T>
struct LineAllocator {
  using value_type = T;

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    const std::size_t lines = (count * sizeof(T) + cache_line - 1) / cache_line;
    return static_cast<T*>(::operator new (lines* cache_line, std::align_val_t{cache_line}));
  }
  void deallocate(T* memory, std::size_t /*count*/) {
    ::operator delete (memory, std::align_val_t{cache_line});
  }
  bool operator==(const LineAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, LineAllocator<T>>;

/// The floats in the whole cache lines that hold `count` of them.
constexpr std::size_t padded(std::size_t count) {
  constexpr std::size_t per_line = cache_line / sizeof(float);
  return (count + per_line - 1) / per_line * per_line;
}

}  // namespace skerry
