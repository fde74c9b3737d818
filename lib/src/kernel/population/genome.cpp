#include "kernel/population/genome.hpp"

#include <algorithm>
#include <numeric>

namespace skerry {
namespace {

/// Wong et al., Eq. 8: a positive gene is on. If all are off, the largest stays on.
void read_switches(std::span<const float> genes, std::vector<std::uint32_t>& on) {
  on.resize(genes.size());
  std::size_t count = 0;
  for (std::uint32_t at = 0; at < genes.size(); ++at) {
    on[count] = at;
    count += genes[at] > 0 ? 1 : 0;
  }
  if (count == 0 && !genes.empty()) on[count++] = std::ranges::max_element(genes) - genes.begin();
  on.resize(count);
}

void switch_all_on(std::size_t count, std::vector<std::uint32_t>& on) {
  on.resize(count);
  std::iota(on.begin(), on.end(), 0);
}

}  // namespace

Network to_network(Shape shape, std::span<const float> weights, Activation activation) {
  if (shape.hidden_layers == 2) {
    const std::size_t front = shape.front().weights();
    Network network = to_network(shape.front(), weights.first(front), activation);
    const Network back = to_network(shape.back(), weights.subspan(front), activation);
    network.layers = {network.layers[0], back.layers[0], back.layers[1]};
    return network;
  }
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

// logistic(x) = (1 + tanh(x / 2)) / 2. So for logistic units each sum is halved, and each hidden
// neuron's output weights also pass half of themselves to the output's bias.
Candidate Expressed::rewrite(Shape shape, std::span<const float> genes, Activation activation) {
  const bool logistic = activation == Activation::logistic;
  const float scale = logistic ? 0.5F : 1;
  const std::size_t weights = shape.neuron(shape.hidden);
  if (genes.size() > weights) {
    read_switches(genes.subspan(weights, shape.inputs), inputs_);
    read_switches(genes.last(shape.hidden), neurons_);
  } else {
    switch_all_on(shape.inputs, inputs_);
    switch_all_on(shape.hidden, neurons_);
  }
  tanh_weights_.resize(padded(weights));
  std::ranges::fill(tanh_weights_, 0.0F);
  float* const biases = tanh_weights_.data();
  for (std::size_t output = 0; output < shape.outputs; ++output)
    biases[output] = genes[output] * scale;
  for (std::size_t at = 0; at < neurons_.size(); ++at) {
    const float* const from = &genes[shape.neuron(neurons_[at])];
    float* const to = &tanh_weights_[shape.neuron(at)];
    to[0] = from[0] * scale;
#pragma GCC unroll 4
    for (const std::size_t input : inputs_) to[1 + input] = from[1 + input] * scale;
    for (std::size_t output = 0; output < shape.outputs; ++output) {
      const std::size_t weight = 1 + shape.inputs + output;
      to[weight] = from[weight] * (scale * scale);
      if (logistic) biases[output] += to[weight];
    }
  }
  return {tanh_weights_.data(), neurons_.size(), inputs_};
}

Candidate Expressed::separate_layers(Shape shape, std::span<const float> genes) {
  const Shape front = shape.front();
  const Shape back = shape.back();
  tanh_weights_.resize(padded(shape.weights()));
  float* const first = tanh_weights_.data();
  float* const second = first + front.weights();
  // An earlier, larger network may have left a weight that is not a number in the padding.
  std::fill(second + back.weights(), first + tanh_weights_.size(), 0.0F);
  const auto take = [&](std::size_t count, float* to) {
    std::copy_n(genes.begin(), count, to);
    genes = genes.subspan(count);
  };
  take(shape.outputs, second);
  for (std::size_t pair = 0; pair < shape.hidden; ++pair) {
    take(1 + shape.inputs, first + front.neuron(pair));
    for (std::size_t earlier = 0; earlier < pair; ++earlier) {
      take(1, second + back.neuron(earlier) + 1 + pair);
    }
    take(2 + pair, second + back.neuron(pair));
    take(shape.outputs, second + back.neuron(pair) + 1 + shape.hidden);
  }
  return {first, shape.hidden};
}

Network Expressed::network(Shape shape, std::span<const float> genes, Activation activation) const {
  if (shape.hidden_layers == 2) return to_network(shape, tanh_weights_, activation);
  if (genes.size() == shape.weights()) return to_network(shape, genes, activation);
  std::vector<float> kept(genes.data(), genes.data() + shape.outputs);
  for (const std::size_t neuron : neurons_) {
    const auto own = genes.subspan(shape.neuron(neuron), shape.neuron_size());
    kept.push_back(own[0]);
    for (const std::size_t input : inputs_) kept.push_back(own[1 + input]);
    for (const float weight : own.last(shape.outputs)) kept.push_back(weight);
  }
  Network network = to_network({inputs_.size(), neurons_.size(), shape.outputs}, kept, activation);
  network.inputs.assign(inputs_.begin(), inputs_.end());
  return network;
}

}  // namespace skerry
