#include "skerry/model/c_export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "skerry/base/error.hpp"
#include "skerry/data/text.hpp"
#include "skerry/model/c_template.hpp"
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
  switch (activation) {
    case Activation::tanh:
      return fmt::format("1 - 2 / ({}_exp(2 * x) + 1)", name);
    case Activation::logistic:
      return fmt::format("1 / (1 + {}_exp(-x))", name);
    case Activation::softsign:
      return "x / (1 + (x < 0 ? -x : x))";
    case Activation::smooth_relu:
      return "x <= -1 ? 0 : x < 1 ? (x + 1) * (x + 1) / 4 : x";
    case Activation::linear:
    case Activation::softmax:
      break;
  }
  return "x";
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
  Items names, lists, counts, encoding, weights;
  std::string categories;
  for (const ModelInput& input : model.inputs) {
    const std::string list = fmt::format("{}_categories_{}", name, names.size());
    names.push_back(c_string(input.name));
    counts.push_back(fmt::to_string(input.categories.size()));
    lists.push_back(input.categories.empty() ? "0" : list);
    if (input.categories.empty()) continue;
    Items literals = c_strings(input.categories);
    literals.emplace_back("0");
    categories += fmt::format("static const char *const {}[] = {};\n", list, c_list(literals));
  }
  for (const EncodedInput& input : model.encoding) {
    encoding.push_back(fmt::format("{{{}, {}, {}, {}, {}}}", input.column,
                                   input.category ? fmt::to_string(*input.category) : "-1",
                                   c_float(value_if_missing(model, input)), c_float(input.offset),
                                   c_float(input.scale)));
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
      arg("encoding", c_list(encoding, "{0, 0, 0, 0, 0}", "  ")),
      arg("weights", c_list(weights, "0", "  ")), arg("encoded_count", model.encoding.size()),
      arg("value_count", std::max<std::size_t>(values, 1)), arg("layers", c_layers(model, name)));
}

}  // namespace skerry
