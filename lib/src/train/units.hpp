#pragma once

#include <numeric>

#include "skerry/net/network.hpp"

namespace skerry {

/// One neuron or output. The nodes of a network are numbered in order: its inputs, and then the
/// units of each layer.
struct Unit {
  std::size_t layer = 0;
  std::size_t node = 0;
  /// It reads `sources` adjacent nodes.
  std::size_t first_source = 0;
  std::size_t sources = 0;
  /// Where its bias is among the flat weights, and among its layer's. Its other weights follow.
  std::size_t bias = 0;
  std::size_t bias_in_layer = 0;
  bool hidden = false;
};

template <class Visit>
void for_each_unit(const Network& network, Visit visit) {
  for (Unit unit{.node = network.inputs.size()}; unit.layer < network.layers.size(); ++unit.layer) {
    unit.sources = network.sources(unit.layer);
    unit.first_source = unit.node - unit.sources;
    unit.hidden = unit.layer + 1 < network.layers.size();
    unit.bias_in_layer = 0;
    for (std::size_t left = network.layers[unit.layer].units; left > 0; --left) {
      visit(unit);
      ++unit.node;
      unit.bias += 1 + unit.sources;
      unit.bias_in_layer += 1 + unit.sources;
    }
  }
}

/// For each input and hidden neuron, the sums of the squared weights that lead into it and out of
/// it. Biases are left out.
struct Squares {
  std::vector<float> incoming;
  std::vector<float> outgoing;

  void measure(const Network& network, std::span<const float> weights) {
    incoming.assign(network.inputs.size() + network.hidden_neurons(), 0);
    outgoing.assign(incoming.size(), 0);
    for_each_unit(network, [&](const Unit& unit) {
      const float* const own = weights.data() + unit.bias + 1;
      float* const sums = outgoing.data() + unit.first_source;
      for (std::size_t at = 0; at < unit.sources; ++at) sums[at] += own[at] * own[at];
      if (unit.hidden) incoming[unit.node] = std::inner_product(own, own + unit.sources, own, 0.0F);
    });
  }
};

}  // namespace skerry
