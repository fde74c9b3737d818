#pragma once

#include <span>

#include "skerry/net/network.hpp"

namespace skerry {

// Zarth and Ludermir's two terms, for Cost::penalty. `weights` includes the biases.

/// Eq. 12: the mean square.
double weight_decay(std::span<const float> weights);

/// Eq. 13: the sum of (w / w0)^2 / (1 + (w / w0)^2).
double weight_elimination(std::span<const float> weights, double w0);

/// A smooth penalty for gradient training. It leaves the biases free. The loss is summed over rows,
/// so the more rows there are, the less the penalty matters.
struct Penalty {
  /// Multiplies half the sum of squared weights.
  float ridge = 0;
  /// Multiplies the sum of log(1 + norm / knee) over inputs and neurons, where the norm is that of
  /// the weights that touch one. This group penalty drives whole inputs and neurons to zero.
  float sparsity = 0;
  /// The smaller this is, the more nearly the penalty counts inputs and neurons, whatever their
  /// weights.
  float knee = 1;

  /// Returns the penalty of the network with these flat weights. It adds the derivatives to
  /// `gradient`, and a rough second derivative to `curvature`.
  double apply(const Network& network, std::span<const float> weights, std::span<float> gradient,
               std::span<float> curvature) const;
};

}  // namespace skerry
