#include "skerry/model/c_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "model/activations.hpp"
#include "model/c_literals.hpp"
#include "model/c_template.hpp"
#include "model/neurons.hpp"
#include "skerry/base/error.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

std::string c_activation(Activation activation, std::string_view name) {
  std::string text = "x";
#define SKERRY_WRITE(kind, formula) \
  if (activation == Activation::kind) text = #formula;
  SKERRY_ACTIVATIONS(SKERRY_WRITE)
  constexpr std::string_view call = "exponential";
  const std::size_t at = text.find(call);
  return at == std::string::npos ? text
                                 : text.replace(at, call.size(), fmt::format("{}_exp", name));
}

/// Mirrors EncodedInput::unscaled.
std::string c_unscaled(const EncodedInput& input, std::string_view name) {
  if (input.marks_missing) return "raw != raw ? 1.0f : 0.0f";
  if (input.category) {
    const auto& other = input.other_category;
    return fmt::format("raw == {} ? 1.0f : {}0.0f", c_float(*input.category),
                       other ? fmt::format("raw != {} ? 0.5f : ", c_float(*other)) : "");
  }
  const auto& [bounds, centre, gain] = input.transform;
  std::string value = "raw";
  if (bounds != Bounds())
    value = fmt::format("{}_bound(raw, {}, {})", name, c_float(bounds.low), c_float(bounds.high));
  if (gain != 0)
    value = fmt::format("{}_compress(({} - {}) * {})", name, value, c_float(centre), c_float(gain));
  return fmt::format("raw != raw ? {} : {}", c_float(input.fill), value);
}

std::string c_encoding(const Model& model, std::string_view name) {
  std::string code;
  for (std::size_t at = 0; at < model.encoding.size(); ++at) {
    const EncodedInput& input = model.encoding[at];
    if (at == 0 || input.column != model.encoding[at - 1].column) {
      code += fmt::format("  raw = raw_inputs[{}];\n", input.column);
      const float missing = value_if_missing(model.inputs[input.column]);
      if (!std::isnan(missing))
        code += fmt::format("  if (raw != raw) raw = {};\n", c_float(missing));
    }
    code += fmt::format("  values[{}] = (({}) - {}) * {};\n", at, c_unscaled(input, name),
                        c_float(input.offset), c_float(input.scale));
  }
  return code;
}

/// What Predictor::decide does before it looks for the largest output.
std::string c_decision(const Model& model, std::string_view name) {
  std::string code;
  if (const auto& threshold = model.threshold) {
    code = fmt::format(
        "  float scores[{0}_class_count];\n"
        "  {0}_softmax(outputs, scores);\n"
        "  if (scores[{1}] >= {2}) return {1}; /* the threshold */\n",
        name, threshold->label, c_float(threshold->score));
  }
  for (std::size_t label = 0; label < model.decision_offsets.size(); ++label) {
    code += fmt::format("  outputs[{}] += (double){}; /* the class's weight */\n", label,
                        c_float(model.decision_offsets[label]));
  }
  return code;
}

/// A loop that gives each neuron's sum as x to `result`. It adds the live weights to `weights`.
std::string c_pruned_layer(std::span<const Neuron> neurons, std::string_view result,
                           std::string_view name, Items& weights) {
  const std::size_t first_weight = weights.size();
  Items places, starts = {"0"};
  for (const Neuron& neuron : neurons) {
    weights.push_back(c_float(neuron.bias));
    for (const Link& link : neuron.links) {
      weights.push_back(c_float(link.weight));
      places.push_back(fmt::to_string(link.source));
    }
    starts.push_back(fmt::to_string(places.size()));
  }
  return fmt::format(
      "  for (int i = 0; i < {0}; ++i) {{\n"
      "    static const {1}_index places[] = {2};\n"
      "    static const {1}_index starts[] = {3};\n"
      "    const double x = {1}_pruned_sum(weights + {4} + i + starts[i], values,\n"
      "        places + starts[i], (int)(starts[i + 1] - starts[i]));\n"
      "    {5};\n"
      "  }}\n",
      neurons.size(), name, c_list(places, "    "), c_list(starts, "    "), first_weight, result);
}

std::string c_layers(const Model& model, std::string_view name, Items& weights) {
  const auto& layers = model.network.layers;
  std::string code;
  std::size_t known = model.encoding.size();
  for (std::size_t index = 0; index < layers.size(); known += layers[index++].units) {
    const Layer& layer = layers[index];
    const std::string result =
        index + 1 < layers.size()
            ? fmt::format("values[{} + i] = (float)({})", known,
                          c_activation(layer.activation, name))
            : fmt::format("outputs[{} + i] = x",
                          model.regression ? 0 : model.classes.size() - layer.units);
    if (!layer.pruned.empty()) {
      code += c_pruned_layer(neurons_of(model.network, index), result, name, weights);
      continue;
    }
    const std::size_t sources = model.network.sources(index);
    code += fmt::format(
        "  for (int i = 0; i < {}; ++i) {{\n"
        "    const double x = {}_sum(weights + {} + i * {}, values + {}, {});\n"
        "    {};\n"
        "  }}\n",
        layer.units, name, weights.size(), 1 + sources, known - sources, sources, result);
    std::ranges::transform(layer.weights, std::back_inserter(weights), c_float);
  }
  return code;
}

/// What makes an answer of the outputs.
std::string c_ending(const Model& model, std::string_view name) {
  using fmt::arg;
  if (model.regression) {
    const auto [mean, deviation] = model.regression->scale;
    return fmt::format(fmt::runtime(c_regression_ending), arg("name", name),
                       arg("target", c_string(model.target)), arg("mean", c_double(mean)),
                       arg("deviation", c_double(deviation)));
  }
  return fmt::format(
      fmt::runtime(c_classifier_ending), arg("name", name),
      arg("class_count", model.classes.size()),
      arg("class_names", c_list(c_strings(model.classes))),
      arg("decision", c_decision(model, name)),
      arg("first_open_class", model.threshold && model.threshold->label == 0 ? 1 : 0),
      arg("is_open", model.threshold ? fmt::format("i != {} && ", model.threshold->label) : ""));
}

/// The smallest type that is sure to hold `largest`.
std::string_view c_index_type(std::size_t largest) {
  return largest <= 0xff ? "unsigned char" : largest <= 0xffff ? "unsigned short" : "unsigned long";
}

void check_name(std::string_view name) {
  const auto is_letter = [](char byte) { return (byte | 32) >= 'a' && (byte | 32) <= 'z'; };
  const auto fits = [&](char c) { return is_letter(c) || c == '_' || (c >= '0' && c <= '9'); };
  if (!name.empty() && is_letter(name[0]) && std::ranges::all_of(name, fits)) return;
  throw InputError("the name '{}' must be a letter followed by letters, digits or _",
                   printable(name));
}

}  // namespace

std::string export_c(const Model& model, std::string_view name) {
  check_name(name);
  Items names, lists, counts, weights;
  std::string categories;
  for (const ModelInput& input : model.inputs) {
    if (input.origin != 0) {
      throw InputError(
          "column '{}' varies too little for a float to hold its numbers; subtract {} from it and "
          "fit again",
          printable(input.name), input.origin);
    }
    const std::string list = fmt::format("{}_categories_{}", name, names.size());
    names.push_back(c_string(input.name));
    counts.push_back(fmt::to_string(input.categories.size()));
    lists.push_back(input.categories.empty() ? "0" : list);
    if (input.categories.empty()) continue;
    Items literals = c_strings(input.categories);
    literals.emplace_back("0");
    categories += fmt::format("static const char *const {}[] = {};\n", list, c_list(literals));
  }
  const std::string layers = c_layers(model, name, weights);
  const std::size_t values = model.encoding.size() + model.network.hidden_neurons();
  using fmt::arg;
  return fmt::format(
      fmt::runtime(c_template), arg("name", name),
      arg("kind", model.regression ? "regression" : "classifier"),
      arg("answer", model.regression ? "a number in the target's units"
                                     : fmt::format("an index into {}_class_names", name)),
      arg("input_count", model.inputs.size()), arg("input_names", c_list(names)),
      arg("categories", categories), arg("category_lists", c_list(lists)),
      arg("category_counts", c_list(counts)), arg("encoding", c_encoding(model, name)),
      arg("index_type", c_index_type(std::max(values, weights.size()))),
      arg("weights", c_list(weights, "  ")), arg("value_count", std::max<std::size_t>(values, 1)),
      arg("layers", layers), arg("ending", c_ending(model, name)));
}

}  // namespace skerry
