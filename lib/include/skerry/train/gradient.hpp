#pragma once

#include <cstdint>
#include <functional>

#include "skerry/kernel/gradient.hpp"
#include "skerry/train/penalty.hpp"

namespace skerry {

struct GradientPlan {
  Loss loss = Loss::cross_entropy;
  Penalty penalty;
  /// The limit on the gradients computed. Training stops sooner once the cost has
  /// settled.
  std::size_t evaluations = 100;
  /// Asked before each step, with that step's work. False stops the training.
  std::function<bool(double work)> go_on = [](double) { return true; };
  /// The cost has settled once steps gain less than this share of it.
  double tolerance = 5e-5;
};

struct GradientResult {
  /// The loss summed over rows, plus the penalty.
  double cost = 0;
  std::uint64_t evaluations = 0;
  double work = 0;
};

/// Trains the network's weights by L-BFGS. If the penalty has sparsity, the inputs and neurons that
/// it drives to zero are removed along the way.
GradientResult train_weights(Network& network, const Dataset& data, const GradientPlan& plan);

/// An estimate of the time of one gradient, in multiply-adds. It is the same on every machine, so a
/// budget of it gives the same result everywhere.
double gradient_work(const Network& network, std::size_t rows);

}  // namespace skerry
