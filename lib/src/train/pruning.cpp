#include "skerry/train/pruning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "skerry/base/error.hpp"
#include "skerry/kernel/gradient.hpp"
#include "train/units.hpp"

namespace skerry {

namespace {

/// For each input and hidden neuron, whether it stays.
using Switches = std::vector<bool>;

constexpr double start_bias = 0.5;
/// Removing an input or a neuron of less strength than this changes no output noticeably.
constexpr float dead_input = 4e-4F;
constexpr float dead_neuron = 2.5e-6F;

/// The inputs, or the neurons of one hidden layer.
struct Nodes {
  std::size_t first;
  std::size_t count;
};

Nodes nodes_of_layer(const Network& network, std::size_t layer) {
  if (layer + 1 >= network.layers.size()) throw InputError("layer {} is no hidden layer", layer);
  Nodes nodes{network.inputs.size(), network.layers[layer].units};
  for (std::size_t at = 0; at < layer; ++at) nodes.first += network.layers[at].units;
  return nodes;
}

/// An input is as strong as the weights out of it. A neuron also needs weights into it.
std::vector<float> strengths_of(const Network& network) {
  Squares squares;
  squares.measure(network, network.flat_weights());
  for (std::size_t node = network.inputs.size(); node < squares.outgoing.size(); ++node) {
    squares.outgoing[node] *= squares.incoming[node];
  }
  return std::move(squares.outgoing);
}

/// Switches off all of the nodes but the `count` strongest. The earlier one wins a tie.
void keep_strongest(Switches& on, std::span<const float> strengths, Nodes nodes,
                    std::size_t count) {
  std::vector<std::size_t> order(nodes.count);
  std::iota(order.begin(), order.end(), nodes.first);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return strengths[at]; });
  for (std::size_t rank = count; rank < order.size(); ++rank) on[order[rank]] = false;
}

void remove_switched_off(Network& network, const Switches& on) {
  if (std::find(on.begin(), on.end(), false) == on.end()) return;
  Network kept{.shortcuts = network.shortcuts};
  for (std::size_t at = 0; at < network.inputs.size(); ++at) {
    if (on[at]) kept.inputs.push_back(network.inputs[at]);
  }
  for (const Layer& layer : network.layers) kept.layers.push_back({0, layer.activation});
  std::vector<float> at_mean_row(on.size());
  for_each_unit(network, [&](const Unit& unit) {
    const Layer& layer = network.layers[unit.layer];
    const std::size_t first = unit.bias_in_layer;
    auto sum = static_cast<float>(layer.weights[first]);
    float bias = sum;
    for (std::size_t at = 0; unit.layer > 0 && at < unit.sources; ++at) {
      const float term =
          static_cast<float>(layer.weights[first + 1 + at]) * at_mean_row[unit.first_source + at];
      sum += term;
      if (!on[unit.first_source + at]) bias += term;
    }
    if (unit.hidden) activate(layer.activation, {&(at_mean_row[unit.node] = sum), 1});
    if (unit.hidden && !on[unit.node]) return;
    Layer& to = kept.layers[unit.layer];
    ++to.units;
    for (std::size_t at = 0; at <= unit.sources; ++at) {
      if (at > 0 && !on[unit.first_source + at - 1]) continue;
      to.weights.push_back(at == 0 ? bias : layer.weights[first + at]);
      if (!layer.pruned.empty())
        to.pruned.push_back(layer.pruned[first + at] && to.weights.back() == 0);
    }
  });
  network = std::move(kept);
}

void keep_nodes(Network& network, Nodes nodes, std::size_t count) {
  const std::vector<float> strengths = strengths_of(network);
  Switches on(strengths.size(), true);
  keep_strongest(on, strengths, nodes, count);
  remove_switched_off(network, on);
}

}  // namespace

void randomize(Network& network, Rng rng, double gain) {
  std::vector<float> weights;
  for_each_unit(network, [&](const Unit& unit) {
    const double range =
        network.layers.size() == 1
            ? 0
            : (unit.hidden ? gain : 1) / std::sqrt(static_cast<double>(1 + unit.sources));
    for (std::size_t at = 0; at <= unit.sources; ++at)
      weights.push_back(static_cast<float>(rng.uniform(-range, range)));
  });
  for_each_unit(network, [&](const Unit& unit) {
    if (unit.hidden) weights[unit.bias] = static_cast<float>(rng.uniform(-start_bias, start_bias));
  });
  network.set_weights(weights);
}

void graft(Network& network, const Network& parent, double share) {
  const std::size_t inputs = network.inputs.size();
  const std::size_t neurons = parent.hidden_neurons();
  if (parent.layers.size() != 2 || parent.shortcuts || !network.shortcuts ||
      network.layers.size() < 2 || network.layers[0].units < neurons ||
      network.outputs() != parent.outputs() ||
      !std::ranges::includes(network.inputs, parent.inputs)) {
    throw InputError("the parent does not fit into the network");
  }
  auto next = parent.layers[0].weights.begin();
  for_each_unit(network, [&](const Unit& unit) {
    double* const own = &network.layers[unit.layer].weights[unit.bias_in_layer];
    if (unit.node < inputs + neurons) {
      std::fill_n(own + 1, inputs, 0);
      own[0] = *next++;
      for (const std::size_t input : parent.inputs) {
        own[1 + (std::ranges::lower_bound(network.inputs, input) - network.inputs.begin())] =
            *next++;
      }
    } else if (!unit.hidden) {
      const std::size_t output = unit.bias_in_layer / (1 + unit.sources);
      const double* const given = &parent.layers[1].weights[output * (1 + neurons)];
      own[0] = share * given[0];
      for (std::size_t at = 1; at <= neurons; ++at) own[inputs + at] = share * given[at];
    } else if (unit.layer > 0) {
      std::fill_n(own + 1 + inputs, neurons, 0);
    }
  });
}

void widen(Network& network, std::size_t layer, std::size_t neurons, Rng rng) {
  const Nodes old = nodes_of_layer(network, layer);
  if (neurons <= old.count) return;
  std::vector<Layer> layers;
  for (const Layer& one : network.layers) layers.push_back({one.units, one.activation});
  layers[layer].units = neurons;
  Network wide = make_network(network.inputs.size(), std::move(layers), network.shortcuts);
  wide.inputs = network.inputs;
  randomize(wide, rng);

  const auto is_new = [&](std::size_t node) {
    return node >= old.first + old.count && node < old.first + neurons;
  };
  std::vector<std::size_t> copied(wide.layers.size());
  for_each_unit(wide, [&](const Unit& unit) {
    const Layer& from = network.layers[unit.layer];
    Layer& to = wide.layers[unit.layer];
    for (std::size_t at = 0; at <= unit.sources && !is_new(unit.node); ++at) {
      if (at > 0 && is_new(unit.first_source + at - 1)) continue;
      const std::size_t source = copied[unit.layer]++;
      to.weights[unit.bias_in_layer + at] = from.weights[source];
      if (from.is_pruned(source)) to.prune(unit.bias_in_layer + at);
    }
  });
  network = std::move(wide);
}

void remove_dead(Network& network) {
  const std::vector<float> strengths = strengths_of(network);
  Switches on(strengths.size(), true);
  const auto keep_above = [&](Nodes nodes, float floor) {
    const auto own = std::span(strengths).subspan(nodes.first, nodes.count);
    const std::size_t alive = std::ranges::count_if(own, [=](float x) { return x > floor; });
    keep_strongest(on, strengths, nodes, std::max<std::size_t>(alive, 1));
  };
  keep_above({0, network.inputs.size()}, dead_input);
  for (std::size_t layer = 0; layer + 1 < network.layers.size(); ++layer) {
    keep_above(nodes_of_layer(network, layer), dead_neuron);
  }
  remove_switched_off(network, on);
}

void keep_inputs(Network& network, std::size_t count) {
  keep_nodes(network, {0, network.inputs.size()}, count);
}

void keep_inputs(Network& network, const std::vector<bool>& flags) {
  if (flags.size() != network.inputs.size()) throw InputError("each input needs one flag");
  Switches on = flags;
  on.resize(flags.size() + network.hidden_neurons(), true);
  remove_switched_off(network, on);
}

void keep_neurons(Network& network, std::size_t layer, std::size_t count) {
  keep_nodes(network, nodes_of_layer(network, layer), count);
}

void keep_columns(Network& network, std::span<const std::size_t> columns, std::size_t count) {
  if (network.inputs.size() <= count) return;
  const std::vector<float> strengths = strengths_of(network);
  // A column that the network does not read must rank below one whose weights are zero.
  std::vector<float> of_column(std::ranges::max(columns) + 1, -1);
  for (std::size_t at = 0; at < network.inputs.size(); ++at) {
    float& strength = of_column[columns[network.inputs[at]]];
    strength = std::max(strength, 0.0F) + strengths[at];
  }
  Switches kept(of_column.size(), true);
  keep_strongest(kept, of_column, {0, of_column.size()}, count);
  Switches on(strengths.size(), true);
  for (std::size_t at = 0; at < network.inputs.size(); ++at)
    on[at] = kept[columns[network.inputs[at]]];
  remove_switched_off(network, on);
}

std::size_t columns_read(const Network& network, std::span<const std::size_t> columns) {
  std::vector<std::size_t> read(network.inputs.size());
  std::ranges::transform(network.inputs, read.begin(),
                         [&](std::size_t input) { return columns[input]; });
  std::ranges::sort(read);
  return std::unique(read.begin(), read.end()) - read.begin();
}

void keep_weights(Network& network, std::size_t count) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> live;
  for_each_unit(network, [&](const Unit& unit) {
    const Layer& layer = network.layers[unit.layer];
    for (std::size_t at = unit.bias_in_layer + 1; at <= unit.bias_in_layer + unit.sources; ++at) {
      if (!layer.is_pruned(at)) live.emplace_back(std::abs(layer.weights[at]), unit.layer, at);
    }
  });
  std::ranges::sort(live);
  live.resize(std::min(live.size(), std::max(network.weight_count(), count) - count));
  for (const auto& [size, layer, at] : live) network.layers[layer].prune(at);
}

std::vector<FrontPoint> undominated(std::vector<FrontPoint> sizes, std::size_t chosen) {
  std::vector<FrontPoint> front;
  const std::size_t chosen_weights = sizes.at(chosen).weights;
  double lowest = HUGE_VAL;
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    // One of the two is always zero.
    const double error = sizes[at].error_percent + sizes[at].rmse;
    if (at != chosen && (error >= lowest || sizes[at].weights == chosen_weights)) continue;
    if (!front.empty() && front.back().weights == sizes[at].weights) front.pop_back();
    front.push_back(std::move(sizes[at]));
    lowest = std::min(lowest, error);
  }
  return front;
}

}  // namespace skerry
