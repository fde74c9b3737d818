#pragma once

#include <cstddef>
#include <vector>

namespace skerry {

enum class Activation {
  linear,
  tanh,
  logistic,     ///< 1 / (1 + exp(-x))
  softsign,     ///< x / (1 + |x|)
  smooth_relu,  ///< 0 up to -1, then (x + 1)^2 / 4, and x from 1 on
  softmax,      ///< exp(x) as a share of the layer's total; for the output layer only
};

struct Layer {
  std::size_t units = 0;
  Activation activation = Activation::linear;
  /// Unit by unit: the bias, then a weight for each source.
  std::vector<double> weights;

  bool operator==(const Layer&) const = default;
};

/// A feed-forward classifier. The class is the largest output before its activation, which
/// saturates, and the lowest index wins a tie. A lone output means class 1 when it is above zero.
struct Network {
  /// The dataset inputs that the network reads, in rising order.
  std::vector<std::size_t> inputs;
  /// The hidden layers, if any, then the output layer.
  std::vector<Layer> layers;
  /// A layer's sources are then the inputs and every earlier layer, not just the one before it.
  bool shortcuts = false;

  std::size_t sources(std::size_t layer) const;
  std::size_t hidden_neurons() const;
  /// Every stored parameter, biases too.
  std::size_t weight_count() const;

  bool operator==(const Network&) const = default;
};

/// A network that reads inputs 0 .. inputs - 1, with the layers' weights sized and zero.
Network make_network(std::size_t inputs, std::vector<Layer> layers, bool shortcuts = false);

}  // namespace skerry
