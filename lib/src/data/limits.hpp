#pragma once

#include <cstddef>

/// What a data file may hold. docs/cli.md states these.
namespace skerry::limits {

inline constexpr std::size_t columns = 100'000;
inline constexpr std::size_t rows = 2'000'000'000;
inline constexpr std::size_t categories = 5'000;
inline constexpr std::size_t classes = 1'000;
inline constexpr std::size_t cell_bytes = 1 << 20;
inline constexpr std::size_t row_bytes = 1 << 24;

}  // namespace skerry::limits
