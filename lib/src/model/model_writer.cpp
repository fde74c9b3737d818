#include <nlohmann/json.hpp>

#include "model/model_format.hpp"
#include "skerry/base/files.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {
namespace {

using Json = nlohmann::ordered_json;
using namespace model_format;

Json training_json(const Training& training) {
  Json front = Json::array();
  for (const FrontPoint& point : training.front) {
    front.push_back({{"inputs", point.inputs},
                     {"hidden", point.hidden},
                     {"weights", point.weights},
                     {"error_percent", point.error_percent}});
  }
  return {{"method", training.method},
          {"settings", training.settings},
          {"seed", training.seed},
          {"rows", training.rows},
          {"evaluations", training.evaluations},
          {"stop", stop_name(training.stop)},
          {"measured",
           {{"held_out", training.measured.held_out},
            {"rows", training.measured.rows},
            {"errors", training.measured.errors},
            {"baseline_errors", training.measured.baseline_errors}}},
          {"front", front},
          {"class_rows", training.class_rows},
          {"split", split_names.at(static_cast<std::size_t>(training.split))},
          {"split_reason", training.split_reason}};
}

Json input_json(const ModelInput& input) {
  Json json = {{"name", input.name}, {"categories", input.categories}};
  if (const auto& style = input.style) {
    json.update({{"decimal", std::string(style->decimal == 0 ? 0 : 1, style->decimal)},
                 {"unit", style->unit}});
  }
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

}  // namespace

std::string model_json(const Model& model) {
  Json json = {{"format", format_name},
               {"version", format_version},
               {"target", model.target},
               {"classes", model.classes},
               {"inputs", Json::array()},
               {"encoding", Json::array()},
               {"shortcuts", model.network.shortcuts}};
  for (const ModelInput& input : model.inputs) json["inputs"].push_back(input_json(input));
  for (const EncodedInput& input : model.encoding) {
    json["encoding"].push_back(encoded_json(input, model.inputs[input.column]));
  }
  for (const Layer& layer : model.network.layers) {
    Json neurons = Json::array();
    for (std::size_t at = 0; at < layer.weights.size(); ++at) {
      neurons[at / (layer.weights.size() / layer.units)].push_back(
          layer.is_pruned(at) ? Json() : Json(layer.weights[at]));
    }
    json["layers"].push_back(
        {{"activation", activations.at(static_cast<std::size_t>(layer.activation))},
         {"neurons", neurons}});
  }
  if (!model.decision_offsets.empty()) json["decision_offsets"] = model.decision_offsets;
  if (model.threshold)
    json["threshold"] = {{"class", model.threshold->label}, {"score", model.threshold->score}};
  json["file_columns"] = model.source.columns;
  json["missing_words"] = model.source.missing;
  json["missing_numbers"] = model.source.missing_numbers;
  json["group_column"] = model.source.group;
  json["training"] = training_json(model.training);
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void save_model(const Model& model, const std::filesystem::path& path) {
  write_file(path, model_json(model));
}

}  // namespace skerry
