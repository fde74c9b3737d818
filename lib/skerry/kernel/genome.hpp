#pragma once

#include <cstddef>
#include <span>

#include "skerry/net/network.hpp"

namespace skerry {

/// How the weights of a network with one hidden layer lie in a flat vector: the output biases, then
/// neuron by neuron its bias, its input weights and its output weights. Adding an inactive neuron
/// therefore appends zeros.
struct Shape {
  std::size_t inputs = 0;
  std::size_t hidden = 0;
  std::size_t outputs = 0;

  std::size_t neuron_size() const { return 1 + inputs + outputs; }
  /// Where the neuron's bias is.
  std::size_t neuron(std::size_t index) const { return outputs + index * neuron_size(); }
  std::size_t weights() const { return neuron(hidden); }
};

Network to_network(Shape shape, std::span<const float> weights, Activation activation);

}  // namespace skerry
