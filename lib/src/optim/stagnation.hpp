#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace skerry {

/// Tells when a search has stopped gaining. It compares each window of generations with the one
/// before, and not with the best ever, which may have been one lucky sample.
class Stagnation {
 public:
  Stagnation(std::size_t window, double least_gain) : window_(window), least_gain_(least_gain) {}

  /// Takes a generation's lowest cost. True if that ends a window which gained too small a share.
  bool record(double cost) {
    lowest_ = std::min(lowest_, cost);
    if (++generations_ % window_ != 0) return false;
    const bool gained = lowest_ + least_gain_ * std::abs(lowest_) < lowest_before_;
    lowest_before_ = lowest_;
    lowest_ = HUGE_VAL;
    return !gained;
  }

 private:
  std::size_t window_;
  double least_gain_;
  std::size_t generations_ = 0;
  double lowest_ = HUGE_VAL;
  double lowest_before_ = HUGE_VAL;
};

}  // namespace skerry
