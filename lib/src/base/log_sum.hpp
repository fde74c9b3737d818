#pragma once

#include <cmath>
#include <numbers>

namespace skerry {

/// The sum of many logarithms, as the logarithm of their product. libm's would depend on the CPU.
class LogSum {
 public:
  void add(double x) {
    product_ *= x;
    if (product_ > 1e200) normalise();
  }

  double value() {
    normalise();
    // log x = 2 atanh((x - 1) / (x + 1))
    const double ratio = (product_ - 1) / (product_ + 1);
    double series = 0;
    for (int odd = 17; odd > 0; odd -= 2) series = series * ratio * ratio + 1.0 / odd;
    return 2 * ratio * series + doublings_ * std::numbers::ln2;
  }

 private:
  void normalise() {
    int exponent = 0;
    product_ = std::frexp(product_, &exponent);
    doublings_ += exponent;
  }

  double product_ = 1;
  double doublings_ = 0;
};

/// The natural logarithm to within 1e-9, with the same bits on every system.
inline double portable_log(double x) {
  LogSum sum;
  sum.add(x);
  return sum.value();
}

}  // namespace skerry
