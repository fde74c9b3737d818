#include <algorithm>

#include "methods/epnet/structure.hpp"
#include "skerry/train/pruning.hpp"
#include "train/units.hpp"

namespace skerry::epnet {
namespace {

/// Leaves the neuron's value at an all-zero row in the biases of the units that read it.
void fold_into_biases(Network& network, std::size_t neuron) {
  keep_neurons(network, neuron, 0);
  network.layers.erase(network.layers.begin() + static_cast<std::ptrdiff_t>(neuron));
}

/// Calls `visit(layer, at)` for each weight out of the node, whether or not it is pruned.
template <class Visit>
void for_each_outgoing(Network& network, std::size_t node, Visit visit) {
  for_each_unit(network, [&](const Unit& unit) {
    if (node < unit.sources) visit(network.layers[unit.layer], unit.bias_in_layer + 1 + node);
  });
}

bool is_read(Network& network, std::size_t node) {
  bool read = false;
  for_each_outgoing(network, node, [&](const Layer& layer, std::size_t at) {
    read = read || !layer.is_pruned(at);
  });
  return read;
}

bool reads_anything(const Layer& neuron) {
  return neuron.pruned.empty() ||
         std::find(neuron.pruned.begin() + 1, neuron.pruned.end(), false) != neuron.pruned.end();
}

void append(Layer& layer, double weight, bool pruned) {
  layer.weights.push_back(pruned ? 0 : weight);
  layer.pruned.push_back(pruned);
}

}  // namespace

void delete_neuron(Network& network, std::size_t neuron) {
  for_each_outgoing(network, network.inputs.size() + neuron,
                    [](Layer& layer, std::size_t at) { layer.weights[at] = 0; });
  fold_into_biases(network, neuron);
}

void split_neuron(Network& network, std::size_t neuron, double alpha) {
  const std::size_t column = 1 + network.inputs.size() + neuron;
  for (std::size_t reader = neuron + 1; reader < network.layers.size(); ++reader) {
    const Layer& old = network.layers[reader];
    const std::size_t width = old.weights.size() / old.units;
    Layer wider{old.units, old.activation};
    for (std::size_t at = 0; at < old.weights.size(); ++at) {
      const bool shared = at % width == column;
      append(wider, (shared ? 1 + alpha : 1) * old.weights[at], old.is_pruned(at));
      if (shared) append(wider, -alpha * old.weights[at], old.is_pruned(at));
    }
    network.layers[reader] = std::move(wider);
  }
  Layer twin = network.layers[neuron];
  twin.pruned.resize(twin.weights.size());
  append(twin, 0, true);
  network.layers.insert(network.layers.begin() + static_cast<std::ptrdiff_t>(neuron + 1),
                        std::move(twin));
}

void remove_unconnected(Network& network) {
  // Removing a constant neuron can leave only later ones constant, and removing an unread one can
  // leave only earlier ones unread. One pass in each direction therefore finds them all.
  for (std::size_t neuron = 0; neuron < network.hidden_neurons();) {
    if (reads_anything(network.layers[neuron])) {
      ++neuron;
    } else {
      fold_into_biases(network, neuron);
    }
  }
  for (std::size_t neuron = network.hidden_neurons(); neuron-- > 0;) {
    if (!is_read(network, network.inputs.size() + neuron)) delete_neuron(network, neuron);
  }
  std::size_t read = 0;
  for (std::size_t input = 0; input < network.inputs.size(); ++input)
    read += is_read(network, input) ? 1 : 0;
  keep_inputs(network, std::max<std::size_t>(read, 1));
}

}  // namespace skerry::epnet
