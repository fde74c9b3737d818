#pragma once

#include "skerry/net/network.hpp"

/// Each activation that changes its sum x, as an expression in double that is both C and C++.
/// Predictor compiles it, and the export writes it out.
#define SKERRY_ACTIVATIONS(FORMULA)               \
  FORMULA(tanh, 1 - 2 / (exponential(2 * x) + 1)) \
  FORMULA(logistic, 1 / (1 + exponential(-x)))    \
  FORMULA(softsign, x / (1 + (x < 0 ? -x : x)))   \
  FORMULA(smooth_relu, x <= -1 ? 0 : x < 1 ? (x + 1) * (x + 1) / 4 : x)
