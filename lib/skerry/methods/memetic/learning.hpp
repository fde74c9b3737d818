#pragma once

// Gradient training, whose result is written back into the network.

#include <cstdint>
#include <functional>

#include "skerry/kernel/gradient.hpp"
#include "skerry/methods/memetic/switches.hpp"

namespace skerry::memetic {

/// What is added to the cross-entropy, which is summed over rows, so more rows outweigh it.
struct Penalty {
  /// Times half the sum of squared weights.
  float ridge = 0;
  /// Times the sum of log(1 + |weights|) over inputs and neurons, which drives whole ones to zero.
  float sparsity = 0;
};

/// Adds the penalty's derivatives to `gradient` and its rough curvature to `curvature`.
double penalise(const Perceptron& net, Penalty penalty, Squares& squares, std::span<float> gradient,
                std::span<float> curvature);

struct Effort {
  std::uint64_t evaluations = 0;
  /// A count that follows the time taken but is the same on every machine.
  double work = 0;
};

/// The work of one gradient.
double gradient_work(const Perceptron& net, std::size_t rows);

/// Trains for about `evaluations` gradients, dropping what dies on the way, and returns the
/// penalised cost. `go_on` gets the work of each step.
double learn(Perceptron& net, const Dataset& data, Penalty penalty, std::size_t evaluations,
             Effort& effort, const std::function<bool(double)>& go_on);

}  // namespace skerry::memetic
