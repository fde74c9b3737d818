#pragma once

#include <string_view>

#include "skerry/data/dataset.hpp"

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
  /// The mask: a flag for each weight, or empty if none is pruned. A pruned weight is zero, stays
  /// zero in training, and does not count toward the network's size.
  std::vector<bool> pruned;

  void prune(std::size_t weight);
  bool is_pruned(std::size_t weight) const { return !pruned.empty() && pruned[weight]; }
  bool operator==(const Layer&) const = default;
};

/// A feed-forward classifier. The class is the largest output before its activation, which
/// saturates, and the lowest index wins a tie. A lone output means class 1 when it is above zero.
struct Network {
  /// The dataset inputs that the network reads, in rising order.
  std::vector<std::size_t> inputs;
  /// The hidden layers, if any, then the output layer.
  std::vector<Layer> layers;
  /// Skip connections: each layer reads the inputs and every earlier layer, and not just the one
  /// before it.
  bool shortcuts = false;

  /// The number of inputs and neurons that the layer reads.
  std::size_t sources(std::size_t layer) const {
    if (layer == 0) return inputs.size();
    return layers[layer - 1].units + (shortcuts ? sources(layer - 1) : 0);
  }
  std::size_t outputs() const { return layers.back().units; }
  std::size_t hidden_neurons() const;
  /// The weights and biases that the layers have room for, pruned ones included.
  std::size_t stored_weights() const;
  /// The network's size: its weights and biases that are not pruned.
  std::size_t weight_count() const;

  /// The weights of all layers in one vector, pruned ones included, as the gradient engine reads
  /// them.
  std::vector<float> flat_weights() const;
  void set_weights(std::span<const float> flat);

  /// Throws InputError, with a message that starts with `what`, unless the layers' sizes fit each
  /// other and the data's inputs and classes.
  void check(const Dataset& data, std::string_view what = "this is a network") const;

  bool operator==(const Network&) const = default;
};

/// One size that a method weighed, with its error as estimated without test rows.
struct FrontPoint {
  std::size_t inputs = 0;
  std::size_t hidden = 0;
  std::size_t weights = 0;
  double error_percent = 0;
  /// For regression, in place of that. A method gives it in the units of Dataset::targets, and a
  /// model holds it in the target's own.
  double rmse = 0;
  /// The network of that size. It has no layers if the method, or an older model file, kept none.
  Network network;
};

/// A network that reads inputs 0 .. inputs - 1, with the layers' weights sized and zero.
Network make_network(std::size_t inputs, std::vector<Layer> layers, bool shortcuts = false);

}  // namespace skerry
