#include "methods/connections.hpp"

#include <algorithm>

#include "skerry/train/pruning.hpp"
#include "train/units.hpp"

namespace skerry {
namespace {

std::size_t count_present(std::span<const float> weights) {
  return std::ranges::count_if(weights, [](float weight) { return weight != 0; });
}

Squares squares_of(const Network& network) {
  Squares squares;
  squares.measure(network, network.flat_weights());
  return squares;
}

}  // namespace

std::vector<bool> connection_genes(Shape shape) {
  std::vector<bool> connection(shape.weights(), true);
  std::fill_n(connection.begin(), shape.outputs, false);
  for (std::size_t at = 0; at < shape.hidden; ++at) connection[shape.neuron(at)] = false;
  return connection;
}

double connected_share(Shape shape, std::span<const float> genes) {
  const std::size_t per_neuron = shape.inputs + shape.outputs;
  std::size_t present = 0;
  for (std::size_t at = 0; at < shape.hidden; ++at) {
    present += count_present(genes.subspan(shape.neuron(at) + 1, per_neuron));
  }
  return static_cast<double>(present) / static_cast<double>(shape.hidden * per_neuron);
}

bool has_path(Shape shape, std::span<const float> genes) {
  for (std::size_t at = 0; at < shape.hidden; ++at) {
    const auto own = genes.subspan(shape.neuron(at) + 1, shape.inputs + shape.outputs);
    if (count_present(own.first(shape.inputs)) > 0 && count_present(own.last(shape.outputs)) > 0) {
      return true;
    }
  }
  return false;
}

Network live_part(Network network) {
  const Squares squares = squares_of(network);
  std::size_t neurons = 0;
  for (std::size_t node = network.inputs.size(); node < squares.incoming.size(); ++node) {
    neurons += squares.incoming[node] > 0 && squares.outgoing[node] > 0 ? 1 : 0;
  }
  // A neuron without inputs is a constant, which this adds to the output biases.
  keep_neurons(network, 0, neurons);
  if (neurons > 0) {
    const std::vector<float> outgoing = squares_of(network).outgoing;
    keep_inputs(network, count_present(std::span(outgoing).first(network.inputs.size())));
  } else {
    // A model must read at least one column.
    const Layer biases = network.layers.back();
    network = make_network(1, {{biases.units, biases.activation}});
    for (std::size_t at = 0; at < biases.units; ++at) {
      network.layers[0].weights[2 * at] = biases.weights[at];
    }
  }
  for (Layer& layer : network.layers) {
    for (std::size_t at = 0; at < layer.weights.size(); ++at) {
      if (layer.weights[at] == 0) layer.prune(at);
    }
  }
  return network;
}

}  // namespace skerry
