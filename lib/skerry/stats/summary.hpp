#pragma once

#include <cstddef>
#include <span>

namespace skerry {

struct Summary {
  std::size_t count = 0;
  double mean = 0;
  /// The sample standard deviation. Exactly 0 if all values are alike.
  double deviation = 0;
};

Summary summarize(std::span<const double> values);

}  // namespace skerry
