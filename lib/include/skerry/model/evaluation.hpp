#pragma once

#include <array>
#include <string>
#include <vector>

#include "skerry/columns/make_table.hpp"
#include "skerry/model/model.hpp"
#include "skerry/net/reference.hpp"

namespace skerry {

/// A figure is NaN where no row defines it.
struct ClassFigures {
  std::string name;
  std::size_t rows = 0;
  double precision = 0;
  double recall = 0;
  /// The chance that one of its rows has a higher score for it than another class's row has.
  double auc = 0;
};

/// How a model does on labelled rows. For regression, only `counts.rows` and `regression` are set,
/// and the AUC and log loss are NaN.
struct Evaluation {
  /// Only the rows, the errors and the confusion matrix are set.
  Assessment counts;
  /// The 95% interval of the share of errors.
  std::array<double, 2> error_interval{};
  /// The model's classes, and then any that only these rows have.
  std::vector<ClassFigures> classes;
  /// The mean over the model's classes that have one.
  double auc = 0;
  /// The mean natural logarithm of 1 / the score of the right class. A score counts as at least
  /// 1e-15.
  double log_loss = 0;
  /// The largest class of the model's training rows or, if it does not say, of these.
  Label largest_class = 0;
  std::optional<RegressionErrors> regression;

  std::size_t baseline_errors() const {
    return regression ? 0 : counts.rows - classes[largest_class].rows;
  }
  /// What a model keeps of this.
  Measured measured(bool held_out) const {
    return {held_out, counts.rows, counts.errors, baseline_errors(), regression};
  }
};

/// Runs the model as `predict` does. The table has rows, the model's inputs among its columns, and
/// the model's classes first or, for regression, targets; otherwise this throws InputError.
Evaluation evaluate(const Model& model, const Table& table);

/// Reads labelled columns as the model's training table was read. The result has a column for each
/// of the model's inputs. Its classes are the model's, and then any that the model never saw.
/// Throws InputError if the target is not there, or if none of its labels is a class of the model.
/// For regression it has targets instead, and a word among them is refused.
Table make_test_rows(const Model& model, std::span<const NamedColumn> columns,
                     const CsvOptions& options = {});

}  // namespace skerry
