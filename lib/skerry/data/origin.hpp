#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace skerry {

/// A float has seven digits, so it cannot tell the numbers of a column such as 5e8 ± 10 apart. This
/// keeps a column's exact numbers for as long as it may be such a one.
class OriginFinder {
 public:
  void add(double number) {
    if (floats_suffice_) return;
    exact_.push_back(number);
    if (exact_.size() == next_check_) check();
  }

  /// `cells` holds the numbers that were added, and NaNs. If they need an origin, this replaces
  /// each with its difference from that. Returns the origin, or 0. Absent if no origin would
  /// keep a few different codes apart.
  std::optional<double> subtract_origin(std::span<float> cells);

 private:
  void check();

  std::vector<double> exact_;
  std::size_t next_check_ = 256;
  bool floats_suffice_ = false;
};

}  // namespace skerry
