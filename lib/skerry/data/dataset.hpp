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

/// Rows as a network sees them: scaled numbers, none missing.
struct Dataset {
  /// For each input, the table column that it comes from. A categorical column may give several.
  std::vector<std::size_t> columns;
  /// Input by input.
  std::vector<float> values;
  std::vector<Label> labels;
  /// For each class, how much one of its rows counts in a cost. The mean over rows is 1.
  std::vector<double> class_weights;

  std::size_t rows() const { return labels.size(); }
  std::size_t inputs() const { return columns.size(); }
  std::size_t classes() const { return class_weights.size(); }
  std::span<const float> input(std::size_t index) const {
    return std::span(values).subspan(index * rows(), rows());
  }
};

std::vector<std::size_t> class_counts(std::span<const Label> labels, std::size_t classes);

/// Makes each class that has rows count as much as any other.
void balance_classes(Dataset& data);

}  // namespace skerry
