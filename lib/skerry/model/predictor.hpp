#pragma once

#include <span>
#include <vector>

#include "skerry/model/model.hpp"

namespace skerry {

/// Classifies one row at a time, with the same arithmetic as the exported C. Use one per thread.
///
/// A row has a raw value for each of the model's inputs: a number, or a category's index, or NaN
/// for a missing cell. Any other value, such as -1, is a category that training never saw. A
/// number is given less its input's `origin`, as RowReader gives it.
class Predictor {
 public:
  /// The model must outlive the predictor.
  explicit Predictor(const Model& model);
  explicit Predictor(Model&&) = delete;

  /// An index into the model's classes.
  Label predict(std::span<const float> row);

  /// For the row last predicted, a score per class: the softmax of the outputs. They add up to 1.
  std::span<const float> scores();

 private:
  Label decide();

  const Model& model_;
  /// For each of the model's inputs, the raw value that stands for NaN.
  std::vector<float> missing_;
  /// The network's inputs, then its hidden neurons.
  std::vector<float> values_;
  /// One per class, before any activation.
  std::vector<double> outputs_;
  std::vector<float> scores_;
};

/// The raw value that a missing cell is read as: the index of the category "", or else NaN.
float value_if_missing(const ModelInput& input);

}  // namespace skerry
