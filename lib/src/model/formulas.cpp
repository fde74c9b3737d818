#include "model/formulas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "model/formula_terms.hpp"
#include "model/neurons.hpp"

namespace skerry {
namespace {

struct Function {
  std::string_view name;
  std::string_view definition;
};

Function function_of(Activation activation) {
  switch (activation) {
    case Activation::tanh:
      return {"tanh", ""};
    case Activation::logistic:
      return {"logistic", "logistic(x) = 1 / (1 + exp(-x))"};
    case Activation::softsign:
      return {"softsign", "softsign(x) = x / (1 + |x|)"};
    case Activation::smooth_relu:
      return {"ramp", "ramp(x) = 0 up to x = -1, then (x + 1)^2 / 4, and x from x = 1 on"};
    default:
      return {};
  }
}

/// The neuron's sum times the deviation, plus the mean, with each term's offset and scale folded
/// in.
std::string sum_of(const Neuron& neuron, std::span<const Term> terms, TargetScale scale = {}) {
  double constant = neuron.bias;
  std::string products;
  for (const auto [source, weight] : neuron.links) {
    const Term& term = terms[source];
    const double factor = weight * term.scale;
    if (factor == 0) continue;
    constant -= factor * term.offset;
    products += fmt::format(" {} {} * {}", factor < 0 ? '-' : '+',
                            formula_number(std::abs(factor) * scale.deviation), term.symbol);
  }
  constant = scale.mean + scale.deviation * constant;
  if (constant != 0 || products.empty())
    return formula_number(constant, scale.deviation) + products;
  return fmt::format("{}{}", products[1] == '-' ? "-" : "", products.substr(3));
}

std::string output_lines(const Model& model, std::span<const Term> terms) {
  std::vector<Neuron> outputs = neurons_of(model.network, model.network.layers.size() - 1);
  if (model.regression) {
    return fmt::format("{} = {}\n", formula_name(model.target),
                       sum_of(outputs[0], terms, model.regression->scale));
  }
  // A lone output stands for the second class, against a zero for the first.
  if (outputs.size() == 1) outputs.insert(outputs.begin(), Neuron());
  std::string lines;
  for (std::size_t label = 0; label < outputs.size(); ++label) {
    lines += fmt::format("output[{}] = {}\n", formula_name(model.classes[label]),
                         sum_of(outputs[label], terms));
  }
  return lines;
}

std::string definitions(const Model& model, std::span<const Term> terms) {
  std::string lines;
  const auto add = [&](std::string_view line) {
    if (!line.empty()) lines += fmt::format("  {}\n", line);
  };
  for (const Term& term : terms) add(term.definition);
  if (!std::ranges::all_of(model.encoding, &EncodedInput::is_number))
    add("[...] is 1 if it holds, and otherwise 0");
  const auto is_compressed = [](const EncodedInput& input) { return input.transform.gain != 0; };
  if (std::ranges::any_of(model.encoding, is_compressed))
    add("L(t) = log2(1 + |t|) with the sign of t, where log2 runs straight between powers of two");
  const auto& layers = model.network.layers;
  for (auto layer = layers.begin(); layer + 1 != layers.end(); ++layer) {
    if (std::ranges::find(layers, layer->activation, &Layer::activation) == layer)
      add(function_of(layer->activation).definition);
  }
  return lines.empty() ? "" : "\nwhere\n" + lines;
}

std::string decision_rule(const Model& model) {
  std::string rule =
      "\nA class's score is exp(its output), as a share of the total over the classes.\n";
  if (const auto& threshold = model.threshold) {
    rule += fmt::format(
        "The answer is {} if its score is at least {}.\nOtherwise it is the other class",
        formula_name(model.classes[threshold->label]), threshold->score);
  } else {
    rule += "The answer is the class";
  }
  std::vector<std::string> offsets;
  for (std::size_t label = 0; label < model.decision_offsets.size(); ++label) {
    if (model.decision_offsets[label] == 0) continue;
    offsets.push_back(fmt::format("{} to output[{}]", formula_number(model.decision_offsets[label]),
                                  formula_name(model.classes[label])));
  }
  return fmt::format("{} with the largest output{}{}; the first wins a tie.\n", rule,
                     offsets.empty() ? "" : ", after adding ", fmt::join(offsets, ", "));
}

}  // namespace

std::string formulas(const Model& model) {
  const Network& network = model.network;
  std::vector<Term> terms = input_terms(model);
  std::string text;
  for (std::size_t layer = 0; layer + 1 < network.layers.size(); ++layer) {
    const std::string_view function = function_of(network.layers[layer].activation).name;
    for (const Neuron& neuron : neurons_of(network, layer)) {
      const std::string symbol = fmt::format("h{}", terms.size() - network.inputs.size() + 1);
      text += fmt::format("{} = {}({})\n", symbol, function, sum_of(neuron, terms));
      terms.push_back({symbol});
    }
  }
  text += output_lines(model, terms) + definitions(model, terms);
  return model.regression ? text : text + decision_rule(model);
}

}  // namespace skerry
