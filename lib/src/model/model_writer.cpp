#include <algorithm>

#include "model/model_format.hpp"
#include "skerry/base/files.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {
namespace {

using namespace model_format;

void add_style(Json& json, const std::optional<NumberStyle>& style) {
  if (!style) return;
  json.update({{"decimal", std::string(style->decimal == 0 ? 0 : 1, style->decimal)},
               {"unit", style->unit}});
}

Json input_json(const ModelInput& input) {
  Json json = {{"name", input.name}, {"categories", input.categories}};
  add_style(json, input.style);
  if (input.origin != 0) json["origin"] = input.origin;
  return json;
}

Json encoded_json(const EncodedInput& input, const ModelInput& column) {
  Json json = {{"input", input.column}};
  if (input.category && column.categories.empty()) {
    json["code"] = *input.category;
  } else if (input.category) {
    json["category"] = static_cast<std::size_t>(*input.category);
  }
  if (input.other_category)
    json["other_category"] = static_cast<std::size_t>(*input.other_category);
  if (input.marks_missing) json["marks_missing"] = true;
  const auto& [bounds, centre, gain] = input.transform;
  if (bounds != Bounds()) json.update({{"low", bounds.low}, {"high", bounds.high}});
  if (gain != 0) json.update({{"centre", centre}, {"gain", gain}});
  json.update({{"fill", input.fill}, {"offset", input.offset}, {"scale", input.scale}});
  return json;
}

void add_inputs(Json& json, std::span<const ModelInput> columns, const Encoding& encoding) {
  json["inputs"] = Json::array();
  json["encoding"] = Json::array();
  for (const ModelInput& input : columns) json["inputs"].push_back(input_json(input));
  for (const EncodedInput& input : encoding)
    json["encoding"].push_back(encoded_json(input, columns[input.column]));
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Ends the file with `sizes`, whose networks take a line each. With a line for each number, as the
/// rest has, they would be several times as long.
std::string dump_with_sizes(Json json, const Model& model) {
  add_inputs(json["sizes"], model.front_inputs.columns, model.front_inputs.encoding);
  std::string networks;
  for (const Json& network : front_networks_json(model.training.front))
    networks += (networks.empty() ? "\n   " : ",\n   ") + dump(network, -1);
  std::string text = dump(json, 1);
  return text.insert(text.rfind("\n }"), ",\n  \"networks\": [" + networks + "\n  ]");
}

}  // namespace

std::string model_json(const Model& model) {
  Json json = {{"format", format_name},
               {"version", format_version},
               {"target", model.target},
               {"classes", model.classes}};
  if (const auto& target = model.regression) {
    json["regression"] = {{"mean", target->scale.mean}, {"deviation", target->scale.deviation}};
    add_style(json["regression"], target->style);
  }
  add_inputs(json, model.inputs, model.encoding);
  json["shortcuts"] = model.network.shortcuts;
  json["layers"] = layers_json(model.network);
  if (!model.decision_offsets.empty()) json["decision_offsets"] = model.decision_offsets;
  if (model.threshold)
    json["threshold"] = {{"class", model.threshold->label}, {"score", model.threshold->score}};
  json["file_columns"] = model.source.columns;
  json["missing_words"] = model.source.missing;
  json["missing_numbers"] = model.source.missing_numbers;
  json["group_column"] = model.source.group;
  json["training"] = training_json(model);
  const auto has_network = [](const FrontPoint& point) { return !point.network.layers.empty(); };
  const bool has_sizes = std::ranges::any_of(model.training.front, has_network);
  return (has_sizes ? dump_with_sizes(std::move(json), model) : dump(json, 1)) + '\n';
}

void save_model(const Model& model, const std::filesystem::path& path) {
  write_file(path, model_json(model));
}

}  // namespace skerry
