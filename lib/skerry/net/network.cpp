#include "skerry/net/network.hpp"

#include <numeric>
#include <utility>

namespace skerry {

std::size_t Network::sources(std::size_t layer) const {
  if (layer == 0) return inputs.size();
  return layers[layer - 1].units + (shortcuts ? sources(layer - 1) : 0);
}

std::size_t Network::hidden_neurons() const {
  std::size_t neurons = 0;
  for (std::size_t layer = 0; layer + 1 < layers.size(); ++layer) neurons += layers[layer].units;
  return neurons;
}

std::size_t Network::weight_count() const {
  std::size_t count = 0;
  for (const Layer& layer : layers) count += layer.weights.size();
  return count;
}

Network make_network(std::size_t inputs, std::vector<Layer> layers, bool shortcuts) {
  Network network{std::vector<std::size_t>(inputs), std::move(layers), shortcuts};
  std::iota(network.inputs.begin(), network.inputs.end(), 0);
  for (std::size_t index = 0; index < network.layers.size(); ++index) {
    Layer& layer = network.layers[index];
    layer.weights.assign(layer.units * (1 + network.sources(index)), 0);
  }
  return network;
}

}  // namespace skerry
