#include "skerry/kernel/genome.hpp"

#include <algorithm>

namespace skerry {

Network to_network(Shape shape, std::span<const float> weights, Activation activation) {
  Network network =
      make_network(shape.inputs, {{shape.hidden, activation}, {shape.outputs, activation}});
  std::vector<double>& outputs = network.layers[1].weights;
  for (std::size_t output = 0; output < shape.outputs; ++output) {
    outputs[output * (1 + shape.hidden)] = weights[output];
  }
  for (std::size_t neuron = 0; neuron < shape.hidden; ++neuron) {
    const auto own = weights.subspan(shape.neuron(neuron), shape.neuron_size());
    std::copy_n(own.begin(), 1 + shape.inputs,
                &network.layers[0].weights[neuron * (1 + shape.inputs)]);
    for (std::size_t output = 0; output < shape.outputs; ++output) {
      outputs[output * (1 + shape.hidden) + 1 + neuron] = own[1 + shape.inputs + output];
    }
  }
  return network;
}

}  // namespace skerry
