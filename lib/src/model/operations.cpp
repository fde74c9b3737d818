#include "model/operations.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "model/arithmetic.hpp"
#include "model/input_operations.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// An activation is after(curve(before(x))).
struct Shape {
  Curve curve = Curve::none;
  Affine before;
  Affine after;
};

Shape shape_of(Activation activation) {
  if (activation == Activation::smooth_relu) return {Curve::ramp, {0.0625, 0}, {16, 0}};
  if (activation == Activation::logistic) return {Curve::tanh, {0.5, 0}, {0.5, 0.5}};
  if (activation == Activation::tanh) return {Curve::tanh};
  return {activation == Activation::softsign ? Curve::softsign : Curve::none};
}

/// Subtracting one output from all changes no class and no score, and leaves that one nothing to
/// compute. With more than three classes, or many links, it would add more links than it saves.
void zero_one_output(std::span<Neuron> outputs) {
  constexpr std::size_t most_links = 20;
  if (outputs.size() < 2 || outputs.size() > 3) return;
  std::vector<Neuron> best;
  std::size_t fewest = outputs.size() == 2 ? SIZE_MAX : most_links + 1;
  for (const Neuron& base : outputs) {
    std::vector<Neuron> rest;
    std::size_t links = 0;
    for (const Neuron& output : outputs) {
      std::map<std::size_t, double> weights;
      for (const Link& link : output.links) weights[link.source] += link.weight;
      for (const Link& link : base.links) weights[link.source] -= link.weight;
      Neuron& difference = rest.emplace_back(Neuron{output.bias - base.bias});
      for (const auto& [source, weight] : weights) {
        if (weight != 0) difference.links.push_back({source, weight});
      }
      links += difference.links.size();
    }
    if (links >= fewest) continue;
    fewest = links;
    best = std::move(rest);
  }
  std::ranges::move(best, outputs.begin());
}

class Builder {
 public:
  explicit Builder(const Model& model) : model_(model) {}

  Operations build() && {
    const Network& network = model_.network;
    for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
      const bool hidden = layer + 1 < network.layers.size();
      for (Neuron& neuron : neurons_of(network, layer)) {
        std::erase_if(neuron.links, [](const Link& link) { return link.weight == 0; });
        neurons_.push_back(std::move(neuron));
        shapes_.push_back(hidden ? shape_of(network.layers[layer].activation) : Shape());
      }
    }
    zero_one_output(std::span(neurons_).last(network.outputs()));
    const std::size_t inputs = model_.encoding.size();
    const std::vector<bool> needed = find_needed();
    held_.resize(needed.size());
    for (std::size_t at = 0; at < inputs; ++at) {
      if (needed[at]) add_input(model_.encoding[at], held_[at]);
    }
    for (std::size_t at = 0; at < neurons_.size(); ++at) {
      // A classifier's lone output stands for the second class, against a zero for the first.
      if (at + 1 == neurons_.size() && network.outputs() < list_.outputs) list_.sums.emplace_back();
      if (needed[inputs + at]) add_sum(neurons_[at], shapes_[at], held_[inputs + at]);
    }
    for (const auto& [where, amount] : amounts_) {
      const auto [lookup, key, sum] = where;
      list_.lookups[lookup].entries.push_back({key, sum, nearest_float(amount)});
    }
    return std::move(list_);
  }

 private:
  /// For each input and then each neuron, whether it reaches an output.
  std::vector<bool> find_needed() const {
    const std::size_t inputs = model_.encoding.size();
    std::vector<bool> needed(inputs + model_.network.hidden_neurons());
    needed.resize(inputs + neurons_.size(), true);
    for (std::size_t at = neurons_.size(); at-- > 0;) {
      if (!needed[inputs + at]) continue;
      for (const Link& link : neurons_[at].links)
        needed[link.source] = link.source >= inputs || model_.encoding[link.source].scale != 0;
    }
    return needed;
  }

  void add_input(const EncodedInput& input, HeldValue& held) {
    if (input.is_number()) {
      if (input.transform.gain != 0 && input.transform.bounds.excludes(input.transform.centre)) {
        throw InputError("column '{}' is compressed about a centre outside its bounds",
                         printable(model_.inputs[input.column].name));
      }
      held.place = list_.readings.size();
      held.line = make_reading(input, centred_, list_.readings.emplace_back());
      return;
    }
    const auto [entry, is_new] = lookup_of_column_.emplace(input.column, list_.lookups.size());
    if (is_new) list_.lookups.emplace_back();
    held.place = entry->second;
    hold_in_lookup(model_, input, list_.lookups[held.place], held);
  }

  void add_sum(const Neuron& neuron, const Shape& shape, HeldValue& held) {
    const std::size_t place = list_.sums.size();
    Sum sum{.bias = shape.before(neuron.bias), .curve = shape.curve};
    for (const Link& link : neuron.links) {
      if (link.source < model_.encoding.size() && model_.encoding[link.source].scale == 0) continue;
      const HeldValue& source = held_[link.source];
      const double weight = shape.before.slope * link.weight;
      sum.bias += weight * source.line.intercept;
      if (source.shares.empty())
        sum.links.push_back({source.place, nearest_float(weight * source.line.slope)});
      for (const auto& [key, share] : source.shares)
        amounts_[{source.place, key, place}] += weight * source.line.slope * share;
    }
    sum.bias = nearest_float(sum.bias);
    list_.sums.push_back(std::move(sum));
    held = {shape.after, list_.readings.size() + place};
  }

  const Model& model_;
  /// A chip saves the step only if no number needs it.
  bool centred_ = !std::ranges::all_of(model_.encoding, needs_no_centre);
  Operations list_{.outputs = model_.regression ? 1 : model_.classes.size(),
                   .threshold = model_.threshold,
                   .decision_offsets = model_.decision_offsets};
  std::vector<Neuron> neurons_;
  std::vector<Shape> shapes_;
  std::vector<HeldValue> held_;
  std::map<std::size_t, std::size_t> lookup_of_column_;
  /// By look-up, key and sum.
  std::map<std::tuple<std::size_t, int, std::size_t>, double> amounts_;
};

}  // namespace

Operations operations_of(const Model& model) {
  return Builder(model).build();
}

double activate(Activation activation, double x) {
  const auto [curve, before, after] = shape_of(activation);
  const float sum = nearest_float(before(x));
  return after(curve == Curve::ramp       ? op_ramp(sum)
               : curve == Curve::tanh     ? op_tanh(sum)
               : curve == Curve::softsign ? op_softsign(sum)
                                          : sum);
}

}  // namespace skerry
