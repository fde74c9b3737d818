#include "skerry/net/network.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "skerry/base/error.hpp"

namespace skerry {

void Layer::prune(std::size_t weight) {
  weights.at(weight) = 0;
  pruned.resize(weights.size());
  pruned[weight] = true;
}

std::size_t Network::hidden_neurons() const {
  std::size_t neurons = 0;
  for (std::size_t layer = 0; layer + 1 < layers.size(); ++layer) neurons += layers[layer].units;
  return neurons;
}

std::size_t Network::stored_weights() const {
  std::size_t count = 0;
  for (std::size_t at = 0; at < layers.size(); ++at) count += layers[at].units * (1 + sources(at));
  return count;
}

std::size_t Network::weight_count() const {
  std::size_t count = stored_weights();
  for (const Layer& layer : layers) count -= std::ranges::count(layer.pruned, true);
  return count;
}

std::vector<float> Network::flat_weights() const {
  std::vector<float> flat;
  for (const Layer& layer : layers)
    flat.insert(flat.end(), layer.weights.begin(), layer.weights.end());
  return flat;
}

void Network::set_weights(std::span<const float> flat) {
  if (flat.size() != stored_weights()) throw InputError("the weights do not match the layers");
  auto next = flat.begin();
  for (Layer& layer : layers) {
    for (std::size_t at = 0; at < layer.weights.size(); ++at, ++next) {
      layer.weights[at] = layer.is_pruned(at) ? 0 : *next;
    }
  }
}

void Network::check(const Dataset& data, std::string_view what) const {
  bool sound =
      !layers.empty() && (outputs() == data.classes() || (outputs() == 1 && data.classes() == 2));
  sound = sound && (data.targets.empty() || data.targets.size() == outputs() * data.rows());
  for (const std::size_t input : inputs) sound = sound && input < data.inputs();
  for (std::size_t at = 0; at < layers.size(); ++at) {
    const auto& [units, activation, weights, pruned] = layers[at];
    sound = sound && units > 0 && weights.size() == units * (1 + sources(at)) &&
            (pruned.empty() || pruned.size() == weights.size()) &&
            (activation != Activation::softmax || at + 1 == layers.size());
  }
  if (sound) return;
  throw InputError(
      "{} that has a hidden softmax, or whose layers do not fit each other, {} inputs and {} "
      "classes",
      what, data.inputs(), data.classes());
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
