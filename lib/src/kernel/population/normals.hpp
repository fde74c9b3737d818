#pragma once

#include <cstdint>
#include <span>

#include "skerry/base/rng.hpp"

namespace skerry {

/// Fills `normals` with independent standard normal numbers, which depend only on the stream's key,
/// the generation and the member. They must be aligned, and their padding is overwritten too.
void draw_normals(const Rng& rng, std::uint32_t generation, std::uint32_t member,
                  std::span<float> normals);

}  // namespace skerry
