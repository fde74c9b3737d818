#pragma once

// The optimiser's arithmetic on whole vectors, with the same bits on every target.

#include <cstddef>
#include <span>

namespace skerry {

/// Every vector's size must be a multiple of this.
inline constexpr std::size_t vector_padding = 16;

float dot(std::span<const float> a, std::span<const float> b);
/// to += factor x from
void add_scaled(std::span<float> to, float factor, std::span<const float> from);
/// to = from / by
void divide(std::span<float> to, std::span<const float> from, std::span<const float> by);
/// to *= factor / by
void scale_by_inverse(std::span<float> to, float factor, std::span<const float> by);

}  // namespace skerry
