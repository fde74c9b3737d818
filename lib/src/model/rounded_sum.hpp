#pragma once

// One sum in whole numbers, and the interval arithmetic that bounds it.

#include <algorithm>
#include <map>
#include <span>

#include "model/operations.hpp"

namespace skerry {

inline constexpr double largest_sum = INT32_MAX - 1;

struct Extent {
  double low = 0;
  double high = 0;

  void add(double a, double b) { *this = {low + std::min(a, b), high + std::max(a, b)}; }
  double reach() const { return std::max(-low, high); }
};

/// A 16-bit value q stands for zero + unit * q.
struct ScaledValue {
  double zero = 0;
  double unit = 0;
  Extent range;
  /// The weights' rounding is made up for in the bias, so that it has no effect at this q.
  double typical = 0;
};

/// One sum's entries, look-up by look-up.
using SumEntries = std::map<std::size_t, std::vector<Lookup::Entry*>>;

struct RoundedSum {
  Sum sum;
  Extent range;
  /// The largest size of any partial sum, or infinity if a weight does not fit.
  double reach = 0;
};

/// The sum times `scale`. `fractions` is as in IntegerOperations.
RoundedSum round_sum(const Sum& real, const SumEntries& entries,
                     std::span<const ScaledValue> values, double scale, bool fractions);

}  // namespace skerry
