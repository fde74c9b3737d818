#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "model/model_format.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {
namespace {

using Json = nlohmann::ordered_json;
using namespace model_format;

void require(bool holds, std::string_view fault) {
  if (!holds) throw InputError("{}", fault);
}

/// The library would turn -1 or 1.5 into a count without a word.
std::uint64_t count(const Json& object, const char* key) {
  if (!object.at(key).is_number_unsigned()) throw InputError("'{}' is not a count", key);
  return object.at(key);
}

float real(const Json& value) {
  require(value.is_number() && std::abs(value.get<double>()) <= std::numeric_limits<float>::max(),
          "a weight or a scale is not a number that fits a float");
  return value;
}

const Json& list(const Json& object, const char* key) {
  if (!object.at(key).is_array()) throw InputError("'{}' is not a list", key);
  return object.at(key);
}

/// What version 2 added is absent from a version 1 file, and has no effect when it is absent.
const Json& optional_list(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) ? list(object, key) : none;
}

Training read_training(const Json& json, std::size_t classes) {
  const Json& measured = json.at("measured");
  Training training{json.at("method"), json.at("settings"), count(json, "seed"),
                    count(json, "rows"), count(json, "evaluations")};
  for (const Stop stop : {Stop::capped, Stop::interrupted}) {
    if (json.at("stop").get<std::string>() == stop_name(stop)) training.stop = stop;
  }
  training.measured = {measured.at("held_out"), count(measured, "rows"), count(measured, "errors"),
                       count(measured, "baseline_errors")};
  for (const Json& point : list(json, "front")) {
    training.front.push_back({count(point, "inputs"), count(point, "hidden"),
                              count(point, "weights"), point.at("error_percent")});
  }
  for (const Json& rows : optional_list(json, "class_rows")) {
    require(rows.is_number_unsigned() && json["class_rows"].size() == classes,
            "'class_rows' is not a count for each class");
    training.class_rows.push_back(rows);
  }
  const auto split = std::ranges::find(split_names, json.value("split", "random"));
  require(split != split_names.end(), "the split is unknown");
  training.split = static_cast<SplitKind>(split - split_names.begin());
  training.split_reason = json.value("split_reason", "");
  return training;
}

ModelInput read_input(const Json& json) {
  ModelInput input{json.at("name"), list(json, "categories"), std::nullopt,
                   json.value("origin", 0.0)};
  if (!json.contains("unit")) return input;
  const std::string decimal = json.at("decimal");
  require(decimal.empty() || decimal == "." || decimal == ",", "a decimal mark is unknown");
  input.style = {decimal[0], json.at("unit")};
  return input;
}

Transform read_transform(const Json& json) {
  Transform transform;
  auto& [bounds, centre, gain] = transform;
  if (json.contains("low")) bounds = {real(json.at("low")), real(json.at("high"))};
  if (json.contains("gain"))
    std::tie(centre, gain) = std::pair(real(json.at("centre")), real(json.at("gain")));
  require(bounds.low <= bounds.high && std::isfinite((bounds.low - centre) * gain) &&
              std::isfinite((bounds.high - centre) * gain),
          "an input's bounds are impossible");
  return transform;
}

void read_decision(const Json& json, Model& model) {
  for (const Json& offset : optional_list(json, "decision_offsets"))
    model.decision_offsets.push_back(real(offset));
  require(model.decision_offsets.empty() || model.decision_offsets.size() == model.classes.size(),
          "the decision offsets do not match the classes");
  if (!json.contains("threshold")) return;
  const std::uint64_t label = count(json.at("threshold"), "class");
  require(label < model.classes.size(), "the threshold is of a class that is not there");
  model.threshold = {static_cast<Label>(label), real(json.at("threshold").at("score"))};
}

EncodedInput read_encoded(const Json& json, const std::vector<ModelInput>& inputs) {
  EncodedInput input{count(json, "input"), std::nullopt, real(json.at("fill")),
                     real(json.at("offset")), real(json.at("scale"))};
  require(input.column < inputs.size(), "the encoding reads an input that is not there");
  const std::size_t categories = inputs[input.column].categories.size();
  const auto category = [&](const char* key) {
    require(count(json, key) < categories, "the encoding does not match an input's categories");
    return static_cast<float>(count(json, key));
  };
  if (categories > 0 || json.contains("category")) {
    input.category = category("category");
    if (json.contains("other_category")) input.other_category = category("other_category");
    return input;
  }
  if (json.contains("code")) input.category = real(json.at("code"));
  input.marks_missing = json.value("marks_missing", false);
  input.transform = read_transform(json);
  return input;
}

Network read_network(const Json& json, std::size_t inputs, std::size_t classes) {
  constexpr std::size_t most_layers = 100;
  Network network = make_network(inputs, {}, json.at("shortcuts"));
  require(list(json, "layers").size() <= most_layers, "there are too many layers");
  for (const Json& entry : json.at("layers")) {
    const auto activation =
        std::ranges::find(activations, entry.at("activation").get<std::string>());
    require(activation != activations.end(), "an activation is unknown");
    Layer layer{list(entry, "neurons").size(),
                static_cast<Activation>(activation - activations.begin())};
    require(layer.activation != Activation::softmax || &entry == &json.at("layers").back(),
            "a hidden layer has a softmax");
    for (const Json& neuron : entry.at("neurons")) {
      require(neuron.is_array() && neuron.size() == 1 + network.sources(network.layers.size()),
              "a neuron has the wrong number of weights");
      for (const Json& weight : neuron) {
        layer.pruned.push_back(weight.is_null());
        layer.weights.push_back(weight.is_null() ? 0 : real(weight));
      }
    }
    if (std::ranges::count(layer.pruned, true) == 0) layer.pruned.clear();
    network.layers.push_back(std::move(layer));
  }
  const std::size_t outputs = network.layers.empty() ? 0 : network.layers.back().units;
  require(classes >= 2 && (outputs == classes || (outputs == 1 && classes == 2)),
          "the outputs do not match the classes");
  return network;
}

Model read_model(const Json& json) {
  Model model{.target = json.at("target"), .classes = list(json, "classes")};
  for (const Json& input : list(json, "inputs")) model.inputs.push_back(read_input(input));
  for (const Json& input : list(json, "encoding")) {
    model.encoding.push_back(read_encoded(input, model.inputs));
  }
  model.network = read_network(json, model.encoding.size(), model.classes.size());
  read_decision(json, model);
  model.source = {.columns = list(json, "file_columns"),
                  .missing = list(json, "missing_words"),
                  .missing_numbers = optional_list(json, "missing_numbers"),
                  .group = json.value("group_column", "")};
  model.training = read_training(json.at("training"), model.classes.size());
  return model;
}

}  // namespace

Model parse_model(std::string_view text, std::string_view file_name) {
  // Copying a value recurses, so absurd nesting has to be stopped while it is parsed.
  const auto shallow = [](int depth, Json::parse_event_t, Json&) {
    require(depth < 20, "it is nested too deeply");
    return true;
  };
  std::size_t version = 0;
  try {
    const Json json = Json::parse(text, shallow);
    require(json.is_object() && json.value("format", "") == format_name, "it has no format mark");
    version = count(json, "version");
    require(version > 0, "there is no version 0");
    if (version <= format_version) return read_model(json);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    std::string_view cause = error.what();
    if (cause.starts_with('[')) cause.remove_prefix(cause.find(' ') + 1);
    throw InputError("{}: damaged, or not a Skerry model: {}", file_name, printable(cause, 200));
  }
  throw InputError(
      "{}: the model has format version {}, which is newer than this Skerry reads "
      "({}); upgrade Skerry",
      file_name, version, format_version);
}

Model load_model(const std::filesystem::path& path) {
  return parse_model(read_file(path), path.string());
}

}  // namespace skerry
