#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "skerry/base/aligned.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

/// How the weights of a network with one hidden layer lie in a flat vector: the output biases, then
/// neuron by neuron its bias, its input weights and its output weights. Adding an inactive neuron
/// therefore appends zeros.
///
/// With two hidden layers, each has `hidden` neurons, and the kernel reads the weights as two parts
/// that lie as above: `front()` and then `back()`. The genes lie as Architecture says instead,
/// since adding neurons must still append zeros.
struct Shape {
  std::size_t inputs = 0;
  std::size_t hidden = 0;
  std::size_t outputs = 0;
  std::size_t hidden_layers = 1;

  std::size_t neuron_size() const { return 1 + inputs + outputs; }
  /// Where the neuron's bias is.
  std::size_t neuron(std::size_t index) const { return outputs + index * neuron_size(); }
  std::size_t weights() const {
    return hidden_layers == 1 ? neuron(hidden) : front().neuron(hidden) + back().neuron(hidden);
  }

  /// The first of two hidden layers, and the network of one hidden layer that it feeds.
  Shape front() const { return {inputs, hidden, 0}; }
  Shape back() const { return {hidden, hidden, outputs}; }
};

Network to_network(Shape shape, std::span<const float> weights, Activation activation);

/// As Assessment's `weighted_error` and `squared_error`.
struct Errors {
  double error = 0;
  double squared = 0;

  bool operator==(const Errors&) const = default;
};

struct Candidate {
  /// Laid out as Shape says, on whole cache lines whose padding is finite.
  const float* weights = nullptr;
  std::size_t hidden = 0;
  /// If it has data, the only inputs whose weights are not zero, in rising order.
  std::span<const std::uint32_t> inputs;
  /// The candidate is of no interest if `error + squared_weight * squared` is above this.
  double ceiling = std::numeric_limits<double>::infinity();
  /// The result. Both parts are infinite if the ceiling was passed or a weight is not a number.
  Errors loss;
};

/// The part of a vector of genes that is switched on, as a candidate of tanh units. Reusing one
/// avoids allocation.
class Expressed {
 public:
  /// `genes` lie on whole cache lines: the weights, and then any switches of the inputs and the
  /// neurons. Two hidden layers are of tanh units, and have no switches. The result lasts until the
  /// next call.
  Candidate read(Shape shape, std::span<const float> genes, Activation activation) {
    if (shape.hidden_layers == 2) return separate_layers(shape, genes);
    if (activation != Activation::tanh || genes.size() > shape.weights())
      return rewrite(shape, genes, activation);
    return {genes.data(), shape.hidden};
  }

  /// The network of the genes that were read.
  Network network(Shape shape, std::span<const float> genes, Activation activation) const;

 private:
  Candidate rewrite(Shape shape, std::span<const float> genes, Activation activation);
  Candidate separate_layers(Shape shape, std::span<const float> genes);

  std::vector<std::uint32_t> inputs_;
  std::vector<std::uint32_t> neurons_;
  AlignedVector<float> tanh_weights_;
};

}  // namespace skerry
