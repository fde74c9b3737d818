#pragma once

#include "skerry/base/rng.hpp"
#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"

namespace skerry::testing {

/// Up to three hidden layers of any activation, with or without shortcuts and a mask. It skips the
/// first input, so that a mix-up of input and position shows. Its outputs are log-odds.
inline Network random_network(const Dataset& data, Rng& rng, std::size_t least_hidden_layers = 0) {
  std::vector<Layer> layers(least_hidden_layers + rng.below(4 - least_hidden_layers));
  for (Layer& layer : layers) layer = {1 + rng.below(9), static_cast<Activation>(rng.below(5))};
  layers.push_back(data.classes() == 2 ? Layer{1, Activation::logistic}
                                       : Layer{data.classes(), Activation::softmax});
  Network network = make_network(data.inputs() - 1, layers, rng.below(2) == 0);
  for (std::size_t& input : network.inputs) ++input;
  const bool masked = rng.below(2) == 0;
  for (Layer& layer : network.layers) {
    for (std::size_t at = 0; at < layer.weights.size(); ++at) {
      layer.weights[at] = static_cast<float>(rng.uniform(-0.8, 0.8));
      if (masked && rng.below(4) == 0) layer.prune(at);
    }
  }
  return network;
}

}  // namespace skerry::testing
