#include "skerry/model/model.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <stdexcept>
#include <utility>

#include "base/text.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// The entries `reads` of the encoding, with only the columns that those need.
InputSet select_inputs(const InputSet& all, std::span<const std::size_t> reads) {
  InputSet selected;
  std::map<std::size_t, std::size_t> place_of_column;
  for (const std::size_t index : reads) {
    EncodedInput encoded = all.encoding[index];
    const auto [place, is_new] = place_of_column.emplace(encoded.column, selected.columns.size());
    if (is_new) selected.columns.push_back(all.columns[encoded.column]);
    encoded.column = place->second;
    selected.encoding.push_back(encoded);
  }
  return selected;
}

void set_network(Model& model, const InputSet& all, Network network) {
  InputSet own = select_inputs(all, network.inputs);
  model.inputs = std::move(own.columns);
  model.encoding = std::move(own.encoding);
  std::iota(network.inputs.begin(), network.inputs.end(), 0);
  model.network = std::move(network);
}

/// False if a weight is too large for that, or no number.
bool round_to_floats(Network& network) {
  for (Layer& layer : network.layers) {
    for (std::size_t at = 0; at < layer.weights.size(); ++at) {
      const double weight = layer.is_pruned(at) ? 0 : layer.weights[at];
      if (!(std::abs(weight) <= std::numeric_limits<float>::max())) return false;
      layer.weights[at] = static_cast<float>(weight);
    }
  }
  return true;
}

void subtract_offsets(Network& network, std::span<const float> offsets) {
  Layer& outputs = network.layers.back();
  for (std::size_t unit = 0; unit < outputs.units; ++unit) {
    const float offset = outputs.units == 1 ? offsets[1] - offsets[0] : offsets[unit];
    const std::size_t bias = unit * outputs.weights.size() / outputs.units;
    if (offset != 0 && outputs.is_pruned(bias)) outputs.pruned[bias] = false;
    outputs.weights[bias] = static_cast<float>(outputs.weights[bias] - offset);
  }
}

}  // namespace

Model outline_model(const Table& table) {
  Model model{.target = table.target, .source = table.source};
  if (table.task() == TaskKind::regression) {
    model.regression = {.style = table.target_style};
  } else {
    model.classes = table.classes;
  }
  model.source.notes.clear();
  model.source.warnings.clear();
  for (const Column& column : table.columns) {
    model.inputs.push_back({column.name, column.categories,
                            column.categories.empty() ? std::optional(column.style) : std::nullopt,
                            column.origin});
  }
  return model;
}

Model make_model(const Table& table, const Encoding& encoding, Network network,
                 TargetScale target_scale) {
  if (!round_to_floats(network))
    throw std::runtime_error("training diverged: a weight is not a finite number");
  Model model = outline_model(table);
  set_network(model, {std::move(model.inputs), encoding}, std::move(network));
  if (model.regression) model.regression->scale = target_scale;
  return model;
}

void keep_front(Model& model, const Table& table, const Encoding& encoding,
                std::vector<FrontPoint> front) {
  std::set<std::size_t> read;
  for (FrontPoint& point : front) {
    if (model.regression) point.rmse *= model.regression->scale.deviation;
    // One size that diverged is no reason to lose the others.
    if (!round_to_floats(point.network)) point.network = {};
    read.insert(point.network.inputs.begin(), point.network.inputs.end());
  }
  const std::vector reads(read.begin(), read.end());
  model.front_inputs = select_inputs({outline_model(table).inputs, encoding}, reads);
  for (FrontPoint& point : front) {
    if (point.network.layers.empty()) continue;
    for (std::size_t& input : point.network.inputs)
      input = std::ranges::lower_bound(reads, input) - reads.begin();
    point.inputs = point.network.inputs.size();
    point.hidden = point.network.hidden_neurons();
    point.weights = point.network.weight_count();
  }
  model.training.front = std::move(front);
}

Model with_size(Model model, std::size_t max_weights) {
  const std::size_t own_size = model.network.weight_count();
  std::map<std::size_t, const Network*> by_size;
  for (const FrontPoint& point : model.training.front) {
    if (!point.network.layers.empty()) by_size[point.network.weight_count()] = &point.network;
  }
  if (by_size.empty()) {
    throw InputError(
        "the model has no saved sizes to choose from, only its own network of {}; fit again with a "
        "method that keeps a front, as the default one does",
        counted(own_size, "weight"));
  }
  by_size[own_size] = &model.network;
  const auto too_large = by_size.upper_bound(max_weights);
  if (too_large == by_size.begin()) {
    std::vector<std::size_t> sizes;
    sizes.reserve(by_size.size());
    for (const auto& entry : by_size) sizes.push_back(entry.first);
    throw InputError("no saved network has at most {}; the sizes are {}",
                     counted(max_weights, "weight"), fmt::join(sizes, ", "));
  }
  const auto [size, network] = *std::prev(too_large);
  if (size == own_size) return model;
  set_network(model, model.front_inputs, *network);
  model.training.measured = {};
  model.training.importance.clear();
  return model;
}

// Weighting a class by w multiplies its odds by w, and so adds log w to its output (Elkan 2001).
void unweigh_scores(Model& model, std::span<const std::size_t> class_rows) {
  const auto largest = static_cast<double>(std::ranges::max(class_rows));
  for (const std::size_t rows : class_rows) {
    const double weight = rows == 0 ? 1 : largest / static_cast<double>(rows);
    model.decision_offsets.push_back(static_cast<float>(std::log(weight)));
  }
  subtract_offsets(model.network, model.decision_offsets);
  for (FrontPoint& point : model.training.front) {
    if (point.network.layers.empty()) continue;
    subtract_offsets(point.network, model.decision_offsets);
    point.weights = point.network.weight_count();
  }
}

std::string_view stop_name(Stop stop) {
  return stop == Stop::finished ? "finished" : stop == Stop::capped ? "capped" : "interrupted";
}

}  // namespace skerry
