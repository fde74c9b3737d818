#pragma once

#include <span>

namespace skerry {

// Zarth and Ludermir's two terms. `weights` includes the biases, and is padded with zeros to whole
// cache lines.

/// Eq. 12: the mean square.
double weight_decay(std::span<const float> weights);

/// Eq. 13: the sum of (w / w0)^2 / (1 + (w / w0)^2).
double weight_elimination(std::span<const float> weights, double w0);

}  // namespace skerry
