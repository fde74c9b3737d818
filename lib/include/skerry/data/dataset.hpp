#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skerry {

/// The index of a class.
using Label = std::uint32_t;
/// Indices of rows.
using Rows = std::vector<std::uint32_t>;

/// Rows that must stay on one side of every split: copies of a row, a subject's, or a day's.
struct RowGroups {
  /// Each row's group. Empty if the rows are independent.
  std::vector<std::uint32_t> of_row;
  /// The groups are numbered in the order of time, and the latest are the ones to hold out.
  bool ordered = false;

  bool empty() const { return of_row.empty(); }
  /// The groups of those rows, in that order.
  RowGroups subset(const Rows& rows) const;
  /// The number of different groups.
  std::size_t count() const;
};

/// Rows as a network sees them: scaled numbers, none missing.
struct Dataset {
  /// For each input, the table column that it comes from. A categorical column may give several.
  std::vector<std::size_t> columns;
  /// Input by input.
  std::vector<float> values;
  std::vector<Label> labels;
  /// For each class, how much one of its rows counts in a cost. The mean over rows is 1.
  std::vector<double> class_weights;
  /// A method that splits its rows must pass these to the functions of splits.hpp.
  RowGroups groups;
  /// If not empty, what the outputs should give in place of the labels, output by output. For
  /// regression that is the standardised target, and every row has the one class 0. Otherwise it is
  /// the classes' probabilities, or of two classes that of class 1.
  std::vector<float> targets;

  bool is_regression() const { return classes() == 1 && !targets.empty(); }
  std::size_t rows() const { return labels.size(); }
  std::size_t inputs() const { return columns.size(); }
  std::size_t classes() const { return class_weights.size(); }
  std::span<const float> input(std::size_t index) const {
    return std::span(values).subspan(index * rows(), rows());
  }
  /// Those rows, with the same class weights.
  Dataset subset(const Rows& among) const;
};

std::vector<std::size_t> class_counts(std::span<const Label> labels, std::size_t classes);

/// Sets the class weights, so that each class that has rows counts in proportion to its share.
void weigh_classes(Dataset& data, std::span<const std::size_t> shares);

/// Makes each class that has rows count as much as any other.
void balance_classes(Dataset& data);

}  // namespace skerry
