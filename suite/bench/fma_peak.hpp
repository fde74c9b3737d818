#pragma once

#include <cstddef>

namespace skerry {

/// Does nothing but independent float multiply-adds on the selected SIMD target, and returns how
/// many it did.
double spin_multiply_adds(std::size_t rounds);

}  // namespace skerry
