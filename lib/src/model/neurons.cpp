#include "model/neurons.hpp"

namespace skerry {

std::vector<Neuron> neurons_of(const Network& network, std::size_t layer) {
  std::size_t known = network.inputs.size();
  for (std::size_t earlier = 0; earlier < layer; ++earlier) known += network.layers[earlier].units;
  const std::size_t sources = network.sources(layer);
  const Layer& own = network.layers[layer];
  std::vector<Neuron> neurons(own.units);
  std::size_t at = 0;
  for (Neuron& neuron : neurons) {
    neuron.bias = own.weights[at++];
    for (std::size_t source = known - sources; source < known; ++source, ++at) {
      if (!own.is_pruned(at)) neuron.links.push_back({source, own.weights[at]});
    }
  }
  return neurons;
}

}  // namespace skerry
