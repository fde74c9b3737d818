#include <nlohmann/json.hpp>
#include <utility>

#include "skerry/base/files.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/model_format.hpp"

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
          {"front", front}};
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
  for (const ModelInput& input : model.inputs) {
    json["inputs"].push_back({{"name", input.name}, {"categories", input.categories}});
  }
  for (const EncodedInput& input : model.encoding) {
    Json& entry = json["encoding"].emplace_back(Json{{"input", input.column}});
    if (input.category) entry["category"] = *input.category;
    entry.update({{"fill", input.fill}, {"offset", input.offset}, {"scale", input.scale}});
  }
  for (const Layer& layer : model.network.layers) {
    Json neurons = Json::array();
    for (auto next = layer.weights.begin(); next != layer.weights.end();) {
      const auto first =
          std::exchange(next, next + std::ssize(layer.weights) / std::int64_t(layer.units));
      neurons.push_back(std::vector(first, next));
    }
    json["layers"].push_back(
        {{"activation", activations.at(static_cast<std::size_t>(layer.activation))},
         {"neurons", neurons}});
  }
  json["file_columns"] = model.source.columns;
  json["missing_words"] = model.source.missing;
  json["training"] = training_json(model.training);
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void save_model(const Model& model, const std::filesystem::path& path) {
  write_file(path, model_json(model));
}

}  // namespace skerry
