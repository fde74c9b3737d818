#include "skerry/model/model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <stdexcept>
#include <utility>

namespace skerry {

Model outline_model(const Table& table) {
  Model model{.target = table.target, .classes = table.classes, .source = table.source};
  model.source.notes.clear();
  model.source.warnings.clear();
  for (const Column& column : table.columns) {
    model.inputs.push_back({column.name, column.categories,
                            column.categories.empty() ? std::optional(column.style) : std::nullopt,
                            column.origin});
  }
  return model;
}

Model make_model(const Table& table, const Encoding& encoding, Network network) {
  Model model = outline_model(table);
  const std::vector<ModelInput> columns = std::exchange(model.inputs, {});
  std::map<std::size_t, std::size_t> input_of_column;
  for (std::size_t& index : network.inputs) {
    EncodedInput encoded = encoding[index];
    const auto [input, is_new] = input_of_column.emplace(encoded.column, model.inputs.size());
    if (is_new) model.inputs.push_back(columns[encoded.column]);
    encoded.column = input->second;
    index = model.encoding.size();
    model.encoding.push_back(encoded);
  }
  for (Layer& layer : network.layers) {
    for (double& weight : layer.weights) {
      if (!(std::abs(weight) <= std::numeric_limits<float>::max())) {
        throw std::runtime_error("training diverged: a weight is not a finite number");
      }
      weight = static_cast<float>(weight);
    }
  }
  model.network = std::move(network);
  return model;
}

// Weighting a class by w multiplies its odds by w, and so adds log w to its output (Elkan 2001).
void unweigh_scores(Model& model, std::span<const std::size_t> class_rows) {
  const auto largest = static_cast<double>(std::ranges::max(class_rows));
  for (const std::size_t rows : class_rows) {
    const double weight = rows == 0 ? 1 : largest / static_cast<double>(rows);
    model.decision_offsets.push_back(static_cast<float>(std::log(weight)));
  }
  Layer& outputs = model.network.layers.back();
  for (std::size_t unit = 0; unit < outputs.units; ++unit) {
    const auto& offsets = model.decision_offsets;
    double& bias = outputs.weights[unit * outputs.weights.size() / outputs.units];
    if (!outputs.pruned.empty()) outputs.pruned[&bias - outputs.weights.data()] = false;
    bias =
        static_cast<float>(bias - (outputs.units == 1 ? offsets[1] - offsets[0] : offsets[unit]));
  }
}

std::string_view stop_name(Stop stop) {
  return stop == Stop::finished ? "finished" : stop == Stop::capped ? "capped" : "interrupted";
}

}  // namespace skerry
