// c_export.cpp writes this same arithmetic as C. Every product that is added to something is of two
// floats, taken in double, and so exact. A compiler that fuses the two steps therefore changes no
// bit, whatever flags the exported C is built with.

#include "skerry/model/predictor.hpp"

#include <algorithm>

#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// The (3, 3) Padé approximant at x / 128, squared seven times. It is as exact as a float where the
/// activations are not yet saturated.
double exponential(double x) {
  const double y = static_cast<float>(x > 40 ? 40 : x < -40 ? -40 : x) / 128.0;
  const double t = y * (60 + y * y) / (120 + 12 * (y * y));
  double power = (1 + t) / (1 - t);
  for (int step = 0; step < 7; ++step) power *= power;
  return static_cast<float>(power);
}

double activate(Activation activation, double x) {
  switch (activation) {
    case Activation::tanh:
      return 1 - 2 / (exponential(2 * x) + 1);
    case Activation::logistic:
      return 1 / (1 + exponential(-x));
    case Activation::softsign:
      return x / (1 + (x < 0 ? -x : x));
    case Activation::smooth_relu:
      return x <= -1 ? 0 : x < 1 ? (x + 1) * (x + 1) / 4 : x;
    case Activation::linear:
    case Activation::softmax:
      break;
  }
  return x;
}

}  // namespace

float value_if_missing(const ModelInput& input) {
  const auto found = std::ranges::find(input.categories, "");
  return found == input.categories.end() ? NAN
                                         : static_cast<float>(found - input.categories.begin());
}

Predictor::Predictor(const Model& model)
    : model_(model),
      values_(model.encoding.size() + model.network.hidden_neurons()),
      outputs_(model.classes.size()),
      scores_(model.classes.size()) {
  for (const ModelInput& input : model.inputs) missing_.push_back(value_if_missing(input));
}

Label Predictor::predict(std::span<const float> row) {
  if (row.size() != model_.inputs.size()) {
    throw InputError("the model takes {} values, not {}", model_.inputs.size(), row.size());
  }
  std::size_t known = 0;
  for (const EncodedInput& input : model_.encoding) {
    values_[known] =
        input(std::isnan(row[input.column]) ? missing_[input.column] : row[input.column]);
    ++known;
  }
  const auto& layers = model_.network.layers;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const Layer& layer = layers[index];
    const std::size_t count = model_.network.sources(index);
    const auto sources = std::span(values_).subspan(known - count, count);
    auto weight = layer.weights.begin();
    for (std::size_t unit = 0; unit < layer.units; ++unit) {
      double sum = *weight++;
      for (const float source : sources) sum += *weight++ * source;
      if (index + 1 < layers.size()) {
        values_[known++] = static_cast<float>(activate(layer.activation, sum));
      } else {
        // A lone output stands for the second class, against a zero for the first.
        outputs_[outputs_.size() - layer.units + unit] = sum;
      }
    }
  }
  return decide();
}

Label Predictor::decide() {
  const auto& threshold = model_.threshold;
  if (threshold && scores()[threshold->label] >= threshold->score) return threshold->label;
  const auto merit = [&](Label label) {
    return outputs_[label] + (model_.decision_offsets.empty() ? 0 : model_.decision_offsets[label]);
  };
  const auto is_open = [&](Label label) { return !threshold || label != threshold->label; };
  Label best = is_open(0) ? 0 : 1;
  for (Label label = best + 1; label < outputs_.size(); ++label) {
    if (is_open(label) && merit(label) > merit(best)) best = label;
  }
  return best;
}

std::span<const float> Predictor::scores() {
  const double largest = std::ranges::max(outputs_);
  double total = 0;
  for (std::size_t label = 0; label < outputs_.size(); ++label) {
    scores_[label] = static_cast<float>(exponential(outputs_[label] - largest));
    total += scores_[label];
  }
  for (float& score : scores_) score = static_cast<float>(score / total);
  return scores_;
}

}  // namespace skerry
