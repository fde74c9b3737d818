#include <algorithm>

#include "base/text.hpp"
#include "model/model_format.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {
namespace {

using namespace model_format;

std::optional<NumberStyle> read_style(const Json& json) {
  if (!json.contains("unit")) return std::nullopt;
  const std::string decimal = json.at("decimal");
  require(decimal.empty() || decimal == "." || decimal == ",", "a decimal mark is unknown");
  return NumberStyle{decimal[0], json.at("unit")};
}

NumericTarget read_numeric_target(const Json& json) {
  const TargetScale scale{json.at("mean"), json.at("deviation")};
  require(std::isfinite(scale.mean) && std::isfinite(scale.deviation) && scale.deviation > 0,
          "the target's scale is impossible");
  return {scale, read_style(json)};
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

InputSet read_inputs(const Json& json) {
  InputSet inputs;
  for (const Json& input : list(json, "inputs")) {
    inputs.columns.push_back({input.at("name"), list(input, "categories"), read_style(input),
                              input.value("origin", 0.0)});
  }
  for (const Json& input : list(json, "encoding"))
    inputs.encoding.push_back(read_encoded(input, inputs.columns));
  return inputs;
}

Model read_model(const Json& json) {
  InputSet own = read_inputs(json);
  Model model{.target = json.at("target"),
              .classes = list(json, "classes"),
              .inputs = std::move(own.columns),
              .encoding = std::move(own.encoding)};
  if (json.contains("regression")) {
    require(model.classes.empty(), "a regression has classes");
    model.regression = read_numeric_target(json.at("regression"));
  }
  model.network = read_network(json, model);
  read_decision(json, model);
  model.source = {.columns = list(json, "file_columns"),
                  .missing = list(json, "missing_words"),
                  .missing_numbers = optional_list(json, "missing_numbers"),
                  .group = json.value("group_column", "")};
  model.training = read_training(json.at("training"), model);
  if (json.contains("sizes")) {
    model.front_inputs = read_inputs(json.at("sizes"));
    read_front_networks(list(json.at("sizes"), "networks"), model);
  }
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
