#include "skerry/methods/chromosome.hpp"

#include <algorithm>
#include <numeric>

namespace skerry {
namespace {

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

// logistic(x) = (1 + tanh(x / 2)) / 2. So each sum is halved, and each hidden neuron's output
// weights also pass half of themselves to the output's bias.
void Expressed::read(const Chromosome& chromosome, std::span<const float> genes) {
  const Shape shape = chromosome.shape;
  if (chromosome.switches) {
    read_switches(genes.subspan(shape.weights(), shape.inputs), inputs_);
    read_switches(genes.last(shape.hidden), neurons_);
  } else {
    switch_all_on(shape.inputs, inputs_);
    switch_all_on(shape.hidden, neurons_);
  }
  tanh_weights_.resize(padded(shape.weights()));
  std::ranges::fill(tanh_weights_, 0.0F);
  float* const biases = tanh_weights_.data();
  for (std::size_t output = 0; output < shape.outputs; ++output) biases[output] = genes[output] / 2;
  for (std::size_t at = 0; at < neurons_.size(); ++at) {
    const float* const from = &genes[shape.neuron(neurons_[at])];
    float* const to = &tanh_weights_[shape.neuron(at)];
    to[0] = from[0] / 2;
    for (const std::size_t input : inputs_) to[1 + input] = from[1 + input] / 2;
    for (std::size_t output = 0; output < shape.outputs; ++output) {
      const std::size_t weight = 1 + shape.inputs + output;
      biases[output] += to[weight] = from[weight] / 4;
    }
  }
}

Network Expressed::network(const Chromosome& chromosome, std::span<const float> genes) const {
  const Shape shape = chromosome.shape;
  std::vector<float> kept(genes.data(), genes.data() + shape.outputs);
  for (const std::size_t neuron : neurons_) {
    const auto own = genes.subspan(shape.neuron(neuron), shape.neuron_size());
    kept.push_back(own[0]);
    for (const std::size_t input : inputs_) kept.push_back(own[1 + input]);
    for (const float weight : own.last(shape.outputs)) kept.push_back(weight);
  }
  Network network = to_network({inputs(), neurons(), shape.outputs}, kept, Activation::logistic);
  network.inputs.assign(inputs_.begin(), inputs_.end());
  return network;
}

}  // namespace skerry
