#pragma once

#include "base/log_sum.hpp"
#include "skerry/base/rng.hpp"

namespace skerry {

/// The Metropolis rule. A move that does not raise the cost is always accepted, and draws nothing.
/// Any other is accepted with probability exp(-increase / temperature).
inline bool accepts(double increase, double temperature, Rng& rng) {
  // Comparing logarithms avoids std::exp, whose last bits differ between systems.
  return increase <= 0 || increase < -temperature * portable_log(1 - rng.uniform());
}

}  // namespace skerry
