#include "skerry/model/predictor.hpp"

#include <algorithm>

#include "model/runner.hpp"
#include "skerry/base/error.hpp"

namespace skerry {

float value_if_missing(const ModelInput& input) {
  const auto found = std::ranges::find(input.categories, "");
  return found == input.categories.end() ? NAN
                                         : static_cast<float>(found - input.categories.begin());
}

struct Predictor::State {
  std::shared_ptr<const Operations> list;
  RowRunner<1> runner{*list};
};

Predictor::Predictor(const Model& model)
    : model_(model),
      state_(new State{std::make_shared<Operations>(operations_of(model))}),
      scores_(model.classes.size()) {}

Predictor::Predictor(const Predictor& other)
    : model_(other.model_), state_(new State(*other.state_)), scores_(other.scores_) {}

Predictor::~Predictor() = default;

Label Predictor::predict(std::span<const float> row) {
  if (model_.regression) throw InputError("the model is a regression; call predict_number");
  forward(row);
  return state_->runner.classes()[0];
}

double Predictor::predict_number(std::span<const float> row) {
  if (!model_.regression) throw InputError("the model is a classifier; call predict");
  forward(row);
  const auto [mean, deviation] = model_.regression->scale;
  return mean + deviation * state_->runner.outputs()[0][0];
}

void Predictor::forward(std::span<const float> row) {
  if (row.size() != model_.inputs.size()) {
    throw InputError("the model takes {} values, not {}", model_.inputs.size(), row.size());
  }
  state_->runner.forward(row);
}

std::span<const float> Predictor::scores() {
  const auto strips = state_->runner.scores();
  for (std::size_t label = 0; label < scores_.size(); ++label) scores_[label] = strips[label][0];
  return scores_;
}

}  // namespace skerry
