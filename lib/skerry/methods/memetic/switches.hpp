#pragma once

// Changes to a network's structure: inputs and neurons are switched off, and neurons are added.

#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/kernel/gradient.hpp"

namespace skerry::memetic {

/// Sums of squared weights, without biases.
struct Squares {
  /// For each input, of the weights that read it.
  std::vector<float> inputs;
  /// For each hidden neuron, of the weights into it and of those out of it.
  std::vector<float> incoming;
  std::vector<float> outgoing;

  void measure(const Perceptron& net);
};

/// A linear network starts from zero, and any other from small random weights.
Perceptron newborn(std::vector<std::size_t> inputs, std::size_t hidden, std::size_t outputs,
                   Rng rng);

/// Adds neurons with small random weights.
void widen(Perceptron& net, std::size_t hidden, Rng rng);

/// Switches off the inputs and neurons whose weights the penalty has driven to nothing.
void drop_dead(Perceptron& net);

/// Switches off the weakest inputs or neurons until this many are left.
void keep_inputs(Perceptron& net, std::size_t count);
void keep_neurons(Perceptron& net, std::size_t count);

/// The same for whole columns; `columns` is Dataset::columns.
void keep_columns(Perceptron& net, const std::vector<std::size_t>& columns, std::size_t count);
std::size_t columns_read(const Perceptron& net, const std::vector<std::size_t>& columns);

}  // namespace skerry::memetic
