#include "skerry/methods/memetic/switches.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace skerry::memetic {
namespace {

using Switches = std::vector<bool>;

constexpr double start_range = 1;
constexpr double start_bias = 0.5;
/// Strengths below which nothing is lost.
constexpr float dead_input = 4e-4F;
constexpr float dead_neuron = 2.5e-6F;

float smooth_relu(float x) {
  const float slope = std::clamp((x + 1) / 2, 0.0F, 1.0F);
  return std::max(slope * slope, x);
}

/// Inputs have mean 0, so a dropped input leaves nothing behind. A dropped neuron leaves its value
/// at the mean row in the outputs' biases.
void apply(Perceptron& net, const Switches& inputs, const Switches& neurons) {
  Perceptron kept{.hidden = static_cast<std::size_t>(std::ranges::count(neurons, true)),
                  .outputs = net.outputs};
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    if (inputs[at]) kept.inputs.push_back(net.inputs[at]);
  }
  kept.weights.reserve(kept.weight_count());
  const auto copy_unit = [&](std::size_t first, const Switches& sources) {
    kept.weights.push_back(net.weights[first]);
    for (std::size_t at = 0; at < sources.size(); ++at) {
      if (sources[at]) kept.weights.push_back(net.weights[first + 1 + at]);
    }
  };
  const std::size_t step = 1 + inputs.size();
  for (std::size_t unit = 0; unit < net.first_units(); ++unit) {
    if (net.hidden == 0 || neurons[unit]) copy_unit(unit * step, inputs);
  }
  for (std::size_t first = net.first_weights(); first < net.weights.size();
       first += 1 + net.hidden) {
    for (std::size_t unit = 0; unit < net.hidden; ++unit) {
      if (neurons[unit]) continue;
      net.weights[first] += net.weights[first + 1 + unit] * smooth_relu(net.weights[unit * step]);
    }
    copy_unit(first, neurons);
  }
  net = std::move(kept);
}

/// On for the `count` largest; the earlier wins a tie.
Switches strongest(const std::vector<float>& strengths, std::size_t count) {
  std::vector<std::size_t> order(strengths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return strengths[at]; });
  Switches on(order.size());
  for (std::size_t rank = 0; rank < std::min(count, order.size()); ++rank) on[order[rank]] = true;
  return on;
}

Squares squares_of(const Perceptron& net) {
  Squares squares;
  squares.measure(net);
  return squares;
}

std::vector<float> neuron_strengths(const Squares& squares) {
  std::vector<float> strengths = squares.outgoing;
  for (std::size_t unit = 0; unit < strengths.size(); ++unit) {
    strengths[unit] *= squares.incoming[unit];
  }
  return strengths;
}

std::size_t count_above(const std::vector<float>& strengths, float floor) {
  const std::size_t count = std::ranges::count_if(strengths, [=](float x) { return x > floor; });
  return std::max<std::size_t>(count, 1);
}

}  // namespace

void Squares::measure(const Perceptron& net) {
  inputs.assign(net.inputs.size(), 0);
  incoming.assign(net.hidden, 0);
  outgoing.assign(net.hidden, 0);
  const auto add_squares = [](const float* weights, std::vector<float>& sums) {
    for (std::size_t at = 0; at < sums.size(); ++at) sums[at] += weights[at] * weights[at];
  };
  const std::size_t step = 1 + inputs.size();
  for (std::size_t unit = 0; unit < net.first_units(); ++unit) {
    add_squares(net.weights.data() + unit * step + 1, inputs);
  }
  for (std::size_t unit = 0; unit < net.hidden; ++unit) {
    const float* first = net.weights.data() + unit * step + 1;
    incoming[unit] = std::inner_product(first, first + inputs.size(), first, 0.0F);
  }
  for (std::size_t first = net.first_weights(); first < net.weights.size();
       first += 1 + net.hidden) {
    add_squares(&net.weights[first + 1], outgoing);
  }
}

Perceptron newborn(std::vector<std::size_t> inputs, std::size_t hidden, std::size_t outputs,
                   Rng rng) {
  Perceptron net{std::move(inputs), hidden, outputs};
  net.weights.resize(net.weight_count());
  if (hidden == 0) return net;
  for (std::size_t at = 0; at < net.weights.size(); ++at) {
    const std::size_t sources = at < net.first_weights() ? net.inputs.size() : hidden;
    const double range = start_range / std::sqrt(static_cast<double>(1 + sources));
    net.weights[at] = static_cast<float>(rng.uniform(-range, range));
  }
  for (std::size_t unit = 0; unit < hidden; ++unit) {
    net.weights[unit * (1 + net.inputs.size())] =
        static_cast<float>(rng.uniform(-start_bias, start_bias));
  }
  return net;
}

void widen(Perceptron& net, std::size_t hidden, Rng rng) {
  Perceptron wide = newborn(net.inputs, hidden, net.outputs, rng);
  std::copy_n(net.weights.data(), net.first_weights(), wide.weights.data());
  for (std::size_t output = 0; output < net.outputs; ++output) {
    std::copy_n(&net.weights[net.first_weights() + output * (1 + net.hidden)], 1 + net.hidden,
                &wide.weights[wide.first_weights() + output * (1 + hidden)]);
  }
  net = std::move(wide);
}

void drop_dead(Perceptron& net) {
  const Squares squares = squares_of(net);
  const std::vector<float> neurons = neuron_strengths(squares);
  apply(net, strongest(squares.inputs, count_above(squares.inputs, dead_input)),
        strongest(neurons, count_above(neurons, dead_neuron)));
}

void keep_inputs(Perceptron& net, std::size_t count) {
  apply(net, strongest(squares_of(net).inputs, count), Switches(net.hidden, true));
}

void keep_neurons(Perceptron& net, std::size_t count) {
  apply(net, Switches(net.inputs.size(), true),
        strongest(neuron_strengths(squares_of(net)), count));
}

void keep_columns(Perceptron& net, const std::vector<std::size_t>& columns, std::size_t count) {
  if (net.inputs.size() <= count) return;
  const Squares squares = squares_of(net);
  std::vector<float> strengths(std::ranges::max(columns) + 1, -1);
  for (const std::size_t input : net.inputs) strengths[columns[input]] = 0;
  for (std::size_t at = 0; at < net.inputs.size(); ++at) {
    strengths[columns[net.inputs[at]]] += squares.inputs[at];
  }
  const Switches kept = strongest(strengths, count);
  Switches inputs;
  for (const std::size_t input : net.inputs) inputs.push_back(kept[columns[input]]);
  apply(net, inputs, Switches(net.hidden, true));
}

std::size_t columns_read(const Perceptron& net, const std::vector<std::size_t>& columns) {
  std::vector<std::size_t> read;
  read.reserve(net.inputs.size());
  for (const std::size_t input : net.inputs) read.push_back(columns[input]);
  std::ranges::sort(read);
  return std::unique(read.begin(), read.end()) - read.begin();
}

}  // namespace skerry::memetic
