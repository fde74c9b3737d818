#pragma once

#include "skerry/net/network.hpp"

/// Each activation that changes its sum x, as an expression in double that is both C and C++.
/// Predictor compiles it, and the export writes it out.
#define SKERRY_ACTIVATIONS(FORMULA)               \
  FORMULA(tanh, 1 - 2 / (exponential(2 * x) + 1)) \
  FORMULA(logistic, 1 / (1 + exponential(-x)))    \
  FORMULA(softsign, x / (1 + (x < 0 ? -x : x)))   \
  FORMULA(smooth_relu, x <= -1 ? 0 : x < 1 ? (x + 1) * (x + 1) / 4 : x)

namespace skerry {

/// The (3, 3) Padé approximant at x / 128, squared seven times. It is as exact as a float where the
/// activations are not yet saturated.
inline double exponential(double x) {
  const double y = static_cast<float>(x > 40 ? 40 : x < -40 ? -40 : x) / 128.0;
  const double t = y * (60 + y * y) / (120 + 12 * (y * y));
  double power = (1 + t) / (1 - t);
  for (int step = 0; step < 7; ++step) power *= power;
  return static_cast<float>(power);
}

inline double activate(Activation activation, double x) {
#define SKERRY_COMPUTE(name, formula) \
  if (activation == Activation::name) return (formula);
  SKERRY_ACTIVATIONS(SKERRY_COMPUTE)
  return x;
}

}  // namespace skerry
