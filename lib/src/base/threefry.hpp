#pragma once

#include <Random123/threefry.h>

#include <array>
#include <cstdint>

namespace skerry {

/// Keeps apart the three uses of one key, as the last word of the counter.
enum class CounterUse : std::uint32_t { stream, fork, bulk };

/// Threefry-4x32 with 12 rounds, which passes BigCrush (Salmon et al. 2011). It only adds, rotates
/// and xors, so a loop over counters vectorises.
[[gnu::always_inline]] inline threefry4x32_ctr_t threefry(const std::array<std::uint32_t, 4>& key,
                                                          std::uint32_t a, std::uint32_t b,
                                                          std::uint32_t c, CounterUse use) {
  return threefry4x32_R(12, {{a, b, c, static_cast<std::uint32_t>(use)}},
                        {{key[0], key[1], key[2], key[3]}});
}

}  // namespace skerry
