#include "skerry/model/model.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <stdexcept>

namespace skerry {

Model make_model(const Table& table, const Encoding& encoding, Network network) {
  Model model{.target = table.target,
              .classes = table.classes,
              .source = {table.source.columns, table.source.missing}};
  std::map<std::size_t, std::size_t> input_of_column;
  for (std::size_t& index : network.inputs) {
    EncodedInput encoded = encoding[index];
    const Column& column = table.columns[encoded.column];
    const auto [input, is_new] = input_of_column.emplace(encoded.column, model.inputs.size());
    if (is_new) model.inputs.push_back({column.name, column.categories});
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

std::string_view stop_name(Stop stop) {
  return stop == Stop::finished ? "finished" : stop == Stop::capped ? "capped" : "interrupted";
}

}  // namespace skerry
