#include "skerry/model/c_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "model/activations.hpp"
#include "model/c_template.hpp"
#include "skerry/base/error.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

using Items = std::vector<std::string>;

/// Octal escapes end after three digits, unlike hexadecimal ones. ? could start a trigraph.
std::string c_string(std::string_view text) {
  constexpr std::size_t longest_in_c99 = 4095;
  if (text.size() > longest_in_c99) {
    throw InputError("'{}' is over C99's limit of {} bytes in a string", printable(text),
                     longest_in_c99);
  }
  std::string literal = "\"";
  for (const unsigned char byte : text) {
    if (byte == '"' || byte == '\\' || byte == '?') literal += '\\';
    literal += byte < ' ' || byte > '~' ? fmt::format("\\{:03o}", byte)
                                        : std::string(1, static_cast<char>(byte));
  }
  return literal + '"';
}

Items c_strings(const Items& texts) {
  Items literals(texts.size());
  std::ranges::transform(texts, literals.begin(), c_string);
  return literals;
}

std::string c_float(double value) {
  const std::string digits = fmt::format("{}", static_cast<float>(value));
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

/// C has no empty arrays, so an empty list holds `filler`.
std::string c_list(const Items& items, std::string_view filler = "0",
                   const std::string& indent = "") {
  constexpr std::size_t width = 96;
  std::string list = "{";
  std::size_t used = width;
  for (const std::string& item : items.empty() ? Items{std::string(filler)} : items) {
    const bool fits = used + item.size() + 2 <= width;
    list += fits ? fmt::format(" {},", item) : fmt::format("\n    {}{},", indent, item);
    used = (fits ? used : 4 + indent.size()) + item.size() + 2;
  }
  return list + "\n" + indent + "}";
}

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

std::string c_layers(const Model& model, std::string_view name) {
  const auto& layers = model.network.layers;
  std::string code;
  std::size_t known = model.encoding.size();
  std::size_t first_weight = 0;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const Layer& layer = layers[index];
    const std::size_t sources = model.network.sources(index);
    const std::string result =
        index + 1 < layers.size()
            ? fmt::format("values[{} + i] = (float)({})", known,
                          c_activation(layer.activation, name))
            : fmt::format("outputs[{} + i] = x", model.classes.size() - layer.units);
    code += fmt::format(
        "  for (int i = 0; i < {}; ++i) {{\n"
        "    const double x = {}_sum(weights + {} + i * {}, values + {}, {});\n"
        "    {};\n"
        "  }}\n",
        layer.units, name, first_weight, 1 + sources, known - sources, sources, result);
    known += layer.units;
    first_weight += layer.weights.size();
  }
  return code;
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
  for (const Layer& layer : model.network.layers) {
    std::ranges::transform(layer.weights, std::back_inserter(weights), c_float);
  }
  const std::size_t values = model.encoding.size() + model.network.hidden_neurons();
  using fmt::arg;
  return fmt::format(
      fmt::runtime(c_template), arg("name", name), arg("input_count", model.inputs.size()),
      arg("class_count", model.classes.size()), arg("input_names", c_list(names)),
      arg("class_names", c_list(c_strings(model.classes))), arg("categories", categories),
      arg("category_lists", c_list(lists)), arg("category_counts", c_list(counts)),
      arg("encoding", c_encoding(model, name)), arg("decision", c_decision(model, name)),
      arg("first_open_class", model.threshold && model.threshold->label == 0 ? 1 : 0),
      arg("is_open", model.threshold ? fmt::format("i != {} && ", model.threshold->label) : ""),
      arg("weights", c_list(weights, "0", "  ")),
      arg("value_count", std::max<std::size_t>(values, 1)), arg("layers", c_layers(model, name)));
}

}  // namespace skerry
