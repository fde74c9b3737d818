#include "model/operations.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>

#include "base/text.hpp"
#include "model/arithmetic.hpp"
#include "skerry/base/error.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

struct Line {
  double slope = 1;
  double intercept = 0;

  double operator()(double x) const { return slope * x + intercept; }
};

/// An activation is after(curve(before(x))).
struct Shape {
  Curve curve = Curve::none;
  Line before;
  Line after;
};

Shape shape_of(Activation activation) {
  if (activation == Activation::smooth_relu) return {Curve::ramp, {0.0625, 0}, {16, 0}};
  if (activation == Activation::logistic) return {Curve::tanh, {0.5, 0}, {0.5, 0.5}};
  if (activation == Activation::tanh) return {Curve::tanh};
  return {activation == Activation::softsign ? Curve::softsign : Curve::none};
}

float rounded(double x) {
  return static_cast<float>(std::clamp<double>(x, -FLT_MAX, FLT_MAX));
}

/// The x whose cheap_log is this.
double undo_cheap_log(double size) {
  const double whole = std::floor(std::abs(size));
  return std::copysign(std::exp2(whole) * (1 + std::abs(size) - whole) - 1, size);
}

/// Whether the numbers lie so near zero that few digits cancel if they are taken as they are.
bool needs_no_centre(const EncodedInput& input) {
  constexpr float most = 8;
  const auto [bounds, centre, gain] = input.transform;
  if (!input.is_number()) return true;
  return !bounds.excludes(0) &&
         std::abs(gain != 0 ? centre * gain : input.offset * input.scale) <= most;
}

/// Returns the network's input as a function of the reading's value.
Line make_reading(const EncodedInput& input, bool centred, Reading& reading) {
  const auto [bounds, centre, gain] = input.transform;
  const double scale = input.scale;
  const double unit = 1 / std::abs(scale);
  reading.column = input.column;
  reading.compressed = gain != 0;
  if (centred)
    reading.centre =
        reading.compressed ? centre : std::clamp(input.offset, bounds.low, bounds.high);
  // Without bounds, an absurd number would overflow the sums.
  const float reach = reading.compressed ? FLT_MAX : rounded(0x1p60 * unit);
  reading.low = -std::min(reach, std::abs(bounds.low - reading.centre));
  reading.high = std::min(reach, std::abs(bounds.high - reading.centre));
  reading.usual = {reading.low, reading.high};
  if (reading.compressed) {
    reading.shift = centred ? 0 : -centre * gain;
    reading.gain = gain;
    reading.missing = rounded((undo_cheap_log(input.fill) - reading.shift) / gain);
    return {scale * 0x1p-23, -scale * input.offset};
  }
  reading.missing = rounded(static_cast<double>(input.fill) - reading.centre);
  // The training rows have deviation 1 if the offset is their mean, and otherwise span 0 to 1.
  if (bounds == Bounds()) {
    const auto at = [&](double x) { return rounded(x * unit + input.offset - reading.centre); };
    reading.usual = input.fill == input.offset ? Bounds{at(-32), at(32)} : Bounds{at(-2), at(3)};
  }
  // Folded into a weight, such a scale could leave the range of a float.
  if (unit < 0x1p-60 || unit > 0x1p60) reading.gain = input.scale;
  return {scale / reading.gain, scale * (static_cast<double>(reading.centre) - input.offset)};
}

/// How the operations hold one of the network's inputs or neurons. Its value is the line's of
/// another value, or of the share that a look-up's key has.
struct Held {
  Line line;
  std::size_t place = 0;
  std::map<int, double> shares;
};

void hold_in_lookup(const Model& model, const EncodedInput& input, Lookup& lookup, Held& held) {
  const ModelInput& column = model.inputs[input.column];
  lookup.column = input.column;
  held.line = {input.scale, -static_cast<double>(input.offset) * input.scale};
  if (input.marks_missing || !input.category) {
    held.shares[missing_key] = 1;
  } else if (column.categories.empty()) {
    const auto place = std::ranges::find(lookup.codes, *input.category) - lookup.codes.begin();
    if (place == std::ssize(lookup.codes)) lookup.codes.push_back(*input.category);
    held.shares[static_cast<int>(place)] = 1;
  } else {
    lookup.key_if_missing = op_category(value_if_missing(column));
    // Of two categories, any third counts as halfway.
    if (input.other_category) {
      held.line.intercept += 0.5 * input.scale;
      held.shares[op_category(*input.other_category)] = -0.5;
    }
    held.shares[op_category(*input.category)] = input.other_category ? 0.5 : 1;
  }
  if (std::max(column.categories.size(), lookup.codes.size()) > INT16_MAX)
    throw InputError("column '{}' has over {} categories", printable(column.name), INT16_MAX);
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
      list_.lookups[lookup].entries.push_back({key, sum, rounded(amount)});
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

  void add_input(const EncodedInput& input, Held& held) {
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

  void add_sum(const Neuron& neuron, const Shape& shape, Held& held) {
    const std::size_t place = list_.sums.size();
    Sum sum{.bias = shape.before(neuron.bias), .curve = shape.curve};
    for (const Link& link : neuron.links) {
      if (link.source < model_.encoding.size() && model_.encoding[link.source].scale == 0) continue;
      const Held& source = held_[link.source];
      const double weight = shape.before.slope * link.weight;
      sum.bias += weight * source.line.intercept;
      if (source.shares.empty())
        sum.links.push_back({source.place, rounded(weight * source.line.slope)});
      for (const auto& [key, share] : source.shares)
        amounts_[{source.place, key, place}] += weight * source.line.slope * share;
    }
    sum.bias = rounded(sum.bias);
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
  std::vector<Held> held_;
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
  const float sum = rounded(before(x));
  return after(curve == Curve::ramp       ? op_ramp(sum)
               : curve == Curve::tanh     ? op_tanh(sum)
               : curve == Curve::softsign ? op_softsign(sum)
                                          : sum);
}

}  // namespace skerry
