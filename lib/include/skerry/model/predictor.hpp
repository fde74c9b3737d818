#pragma once

#include <memory>
#include <span>
#include <vector>

#include "skerry/columns/make_table.hpp"
#include "skerry/model/model.hpp"

namespace skerry {

/// Predicts one row at a time, with the same arithmetic as the exported C. Use one per thread.
///
/// A row has a raw value for each of the model's inputs: a number, or a category's index, or NaN
/// for a missing cell. Any other value, such as -1, is a category that training never saw. A
/// number is given less its input's `origin`, as RowReader gives it.
class Predictor {
 public:
  /// The model must outlive the predictor.
  explicit Predictor(const Model& model);
  explicit Predictor(Model&&) = delete;
  Predictor(const Predictor& other);
  ~Predictor();

  /// An index into the model's classes. Throws InputError for a regression.
  Label predict(std::span<const float> row);

  /// A regression's answer, in the target's units. Throws InputError for a classifier.
  double predict_number(std::span<const float> row);

  /// For the row last predicted, a score per class: the softmax of the outputs. They add up to 1.
  std::span<const float> scores();

 private:
  struct State;

  void forward(std::span<const float> row);

  const Model& model_;
  std::unique_ptr<State> state_;
  std::vector<float> scores_;
};

struct Predictions {
  /// For each row, an index into the model's classes.
  std::vector<Label> labels;
  /// Row by row, a score for each class.
  std::vector<float> scores;
  /// As RowReader::notes.
  std::vector<std::string> notes;
  /// For regression, each row's answer. There are then no labels and no scores.
  std::vector<double> numbers;
};

/// Predicts a batch on the available threads. It finds the model's inputs among the columns by
/// name, and reads them as `skerry predict` would read a file's.
Predictions predict(const Model& model, std::span<const NamedColumn> columns,
                    const CsvOptions& options = {});

/// The raw value that a missing cell is read as: the index of the category "", or else NaN.
float value_if_missing(const ModelInput& input);

}  // namespace skerry
