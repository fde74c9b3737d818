#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/data/text.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/model_format.hpp"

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

Training read_training(const Json& json) {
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
  return training;
}

EncodedInput read_encoded(const Json& json, const std::vector<ModelInput>& inputs) {
  EncodedInput input{count(json, "input"), std::nullopt, real(json.at("fill")),
                     real(json.at("offset")), real(json.at("scale"))};
  require(input.column < inputs.size(), "the encoding reads an input that is not there");
  const std::size_t categories = inputs[input.column].categories.size();
  if (json.contains("category")) input.category = count(json, "category");
  require(input.category ? *input.category < categories : categories == 0,
          "the encoding does not match an input's categories");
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
      for (const Json& weight : neuron) layer.weights.push_back(real(weight));
    }
    network.layers.push_back(std::move(layer));
  }
  const std::size_t outputs = network.layers.empty() ? 0 : network.layers.back().units;
  require(classes >= 2 && (outputs == classes || (outputs == 1 && classes == 2)),
          "the outputs do not match the classes");
  return network;
}

Model read_model(const Json& json) {
  Model model{.target = json.at("target"), .classes = list(json, "classes")};
  for (const Json& input : list(json, "inputs")) {
    model.inputs.push_back({input.at("name"), list(input, "categories")});
  }
  for (const Json& input : list(json, "encoding")) {
    model.encoding.push_back(read_encoded(input, model.inputs));
  }
  model.network = read_network(json, model.encoding.size(), model.classes.size());
  model.source = {list(json, "file_columns"), list(json, "missing_words")};
  model.training = read_training(json.at("training"));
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
