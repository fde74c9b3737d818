#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <span>

namespace skerry {

/// One vector to be scored.
struct Scored {
  /// On whole cache lines, padded with zeros.
  std::span<const float> genes;
  /// If the cost is not below this, any value that is not below it will do.
  double to_beat = std::numeric_limits<double>::infinity();
  double cost = 0;
};

inline constexpr std::size_t largest_batch = 32;

/// Fills in the cost of up to `largest_batch` vectors. Several threads call it at once.
using Objective = std::function<void(std::span<Scored>)>;

/// The cost as the searches store it: NaN ranks last.
inline double ranked(double cost) {
  return cost < std::numeric_limits<double>::infinity() ? cost
                                                        : std::numeric_limits<double>::infinity();
}

/// Throws InputError if this many vectors of this length would take over 1 GiB.
void check_population_size(std::size_t vectors, std::size_t genes);

}  // namespace skerry
