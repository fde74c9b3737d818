#include "net/wiring.hpp"

#include <algorithm>
#include <numeric>

#include "skerry/base/error.hpp"

namespace skerry {

Wiring::Wiring(const Network& network)
    : inputs_(network.inputs),
      outputs_(network.outputs()),
      output_activation_(network.layers.back().activation) {
  for (std::size_t at = 0; at < network.layers.size(); ++at) {
    const Layer& layer = network.layers[at];
    if (at + 1 < network.layers.size() && layer.activation != Activation::smooth_relu) {
      throw InputError("only a network of smooth ReLUs can be wired");
    }
    const std::size_t sources = network.sources(at);
    const std::size_t first = nodes();
    layer_of_.resize(layer_of_.size() + layer.units, at);
    for (std::size_t weight = 0; weight < layer.weights.size(); ++weight) {
      if (layer.is_pruned(weight)) continue;
      const std::size_t place = weight % (1 + sources);
      links_.push_back({static_cast<std::uint32_t>(place == 0 ? 0 : first - sources + place - 1),
                        static_cast<std::uint32_t>(first + weight / (1 + sources))});
      weights.push_back(static_cast<float>(layer.weights[weight]));
    }
  }
  index();
}

void Wiring::index() {
  first_weights_.assign(nodes() + 1, 0);
  readers_.resize(nodes());
  for (auto& readers : readers_) readers.clear();
  for (std::uint32_t weight = 0; weight < size(); ++weight) {
    ++first_weights_[links_[weight].unit + 1];
    readers_[links_[weight].source].push_back(weight);
  }
  std::partial_sum(first_weights_.begin(), first_weights_.end(), first_weights_.begin());
}

void Wiring::keep(const std::vector<bool>& live) {
  std::size_t kept = 0;
  for (std::size_t weight = 0; weight < live.size(); ++weight) {
    if (!live[weight]) continue;
    links_[kept] = links_[weight];
    weights[kept++] = weights[weight];
  }
  links_.resize(kept);
  weights.resize(kept);
  index();
}

Network Wiring::network() const {
  // With shortcuts, a source has the same place among the weights of every unit that reads it.
  std::vector<std::size_t> place(nodes());
  std::vector<std::size_t> inputs;
  std::vector<Layer> layers;
  std::vector<std::size_t> units;
  for (std::size_t node = 1; node < nodes(); ++node) {
    const bool is_output = node >= first_output();
    if (!is_output && readers(node).empty()) continue;
    place[node] = 1 + inputs.size() + units.size();
    if (node < first_unit()) {
      inputs.push_back(input(node));
      continue;
    }
    if (units.empty() || layer_of_[units.back() - first_unit()] != layer_of_[node - first_unit()]) {
      layers.push_back({0, is_output ? output_activation_ : Activation::smooth_relu});
    }
    ++layers.back().units;
    units.push_back(node);
  }
  Network result = make_network(inputs.size(), std::move(layers), true);
  result.inputs = std::move(inputs);
  auto unit = units.begin();
  for (Layer& layer : result.layers) {
    layer.pruned.assign(layer.weights.size(), true);
    const std::size_t each = layer.weights.size() / layer.units;
    for (std::size_t first = 0; first < layer.weights.size(); first += each, ++unit) {
      for (std::size_t weight = first_weight(*unit); weight < first_weight(*unit + 1); ++weight) {
        const std::size_t at = first + place[links_[weight].source];
        layer.weights[at] = weights[weight];
        layer.pruned[at] = false;
      }
    }
    if (std::ranges::count(layer.pruned, true) == 0) layer.pruned.clear();
  }
  return result;
}

}  // namespace skerry
