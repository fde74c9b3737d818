// c_export.cpp writes this same arithmetic as C. Every product that is added to something is of two
// floats, taken in double, and so exact. A compiler that fuses the two steps therefore changes no
// bit, whatever flags the exported C is built with. The one exception is the product with a
// regression's deviation, which the C keeps apart from its sum.

#include "skerry/model/predictor.hpp"

#include <algorithm>
#include <tuple>

#include "model/activations.hpp"
#include "model/neurons.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// Two sums at a time do not wait for each other. The last of an odd number is done twice.
void sum_dense(const Layer& layer, std::span<const double> sources, double* sums) {
  for (std::size_t unit = 0; unit < layer.units; unit += 2) {
    const std::size_t next = std::min(unit + 1, layer.units - 1);
    const double* const first = &layer.weights[unit * (1 + sources.size())];
    const double* const second = &layer.weights[next * (1 + sources.size())];
    std::pair sum(first[0], second[0]);
    for (std::size_t at = 0; at < sources.size(); ++at) {
      sum = {sum.first + first[1 + at] * sources[at], sum.second + second[1 + at] * sources[at]};
    }
    std::tie(sums[unit], sums[next]) = sum;
  }
}

void sum_pruned(std::span<const Neuron> neurons, std::span<const double> values, double* sums) {
  for (const Neuron& neuron : neurons) {
    double sum = neuron.bias;
    for (const Link& link : neuron.links) sum += link.weight * values[link.source];
    *sums++ = sum;
  }
}

}  // namespace

float value_if_missing(const ModelInput& input) {
  const auto found = std::ranges::find(input.categories, "");
  return found == input.categories.end() ? NAN
                                         : static_cast<float>(found - input.categories.begin());
}

struct Predictor::Pruned {
  explicit Pruned(const Network& network) : layers(network.layers.size()) {
    for (std::size_t index = 0; index < layers.size(); ++index) {
      if (!network.layers[index].pruned.empty()) layers[index] = neurons_of(network, index);
    }
  }

  std::vector<std::vector<Neuron>> layers;
};

Predictor::Predictor(const Model& model)
    : model_(model),
      pruned_(std::make_shared<Pruned>(model.network)),
      values_(model.encoding.size() + model.network.hidden_neurons()),
      outputs_(model.regression ? 1 : model.classes.size()),
      offsets_(model.decision_offsets.begin(), model.decision_offsets.end()),
      scores_(model.classes.size()) {
  offsets_.resize(model.classes.size());
  if (model.threshold) offsets_[model.threshold->label] = -HUGE_VAL;
  for (const EncodedInput& input : model.encoding)
    missing_.push_back(input(value_if_missing(model.inputs[input.column])));
}

Label Predictor::predict(std::span<const float> row) {
  if (model_.regression) throw InputError("the model is a regression; call predict_number");
  forward(row);
  return decide();
}

double Predictor::predict_number(std::span<const float> row) {
  if (!model_.regression) throw InputError("the model is a classifier; call predict");
  forward(row);
  const auto [mean, deviation] = model_.regression->scale;
  return mean + deviation * outputs_[0];
}

void Predictor::forward(std::span<const float> row) {
  if (row.size() != model_.inputs.size()) {
    throw InputError("the model takes {} values, not {}", model_.inputs.size(), row.size());
  }
  std::size_t known = 0;
  for (const EncodedInput& input : model_.encoding) {
    const float raw = row[input.column];
    values_[known] = std::isnan(raw) ? missing_[known] : input(raw);
    ++known;
  }
  const auto& layers = model_.network.layers;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    const Layer& layer = layers[index];
    const std::size_t count = model_.network.sources(index);
    const bool hidden = index + 1 < layers.size();
    // A classifier's lone output stands for the second class, against a zero for the first.
    double* const sums = hidden ? &values_[known] : &outputs_[outputs_.size() - layer.units];
    if (layer.pruned.empty()) {
      sum_dense(layer, std::span(values_).subspan(known - count, count), sums);
    } else {
      sum_pruned(pruned_->layers[index], values_, sums);
    }
    for (const std::size_t end = known + (hidden ? layer.units : 0); known < end; ++known) {
      values_[known] = static_cast<float>(activate(layer.activation, values_[known]));
    }
  }
}

Label Predictor::decide() {
  const auto& threshold = model_.threshold;
  if (threshold && scores()[threshold->label] >= threshold->score) return threshold->label;
  Label best = threshold && threshold->label == 0 ? 1 : 0;
  double largest = -HUGE_VAL;
  for (Label label = 0; label < outputs_.size(); ++label) {
    const double merit = outputs_[label] + offsets_[label];
    best = merit > largest ? label : best;
    largest = std::max(largest, merit);
  }
  return best;
}

std::span<const float> Predictor::scores() {
  const double largest = std::ranges::max(outputs_);
  double total = 0;
  for (std::size_t label = 0; label < scores_.size(); ++label) {
    scores_[label] = static_cast<float>(exponential(outputs_[label] - largest));
    total += scores_[label];
  }
  for (float& score : scores_) score = static_cast<float>(score / total);
  return scores_;
}

}  // namespace skerry
