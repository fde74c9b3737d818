#pragma once

// The plain path, in double on Eigen. A study's errors come from here, and the SIMD kernel is
// checked against it.

#include <cstddef>
#include <vector>

#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"

namespace skerry {

struct Assessment {
  std::size_t rows = 0;
  /// `confusion[actual][predicted]` counts rows.
  std::vector<std::vector<std::size_t>> confusion;
  std::size_t errors = 0;
  /// Rows whose outputs, each rounded at 0.5, do not spell the class.
  std::size_t threshold_errors = 0;
  /// The share of rows misclassified, by class weight.
  double weighted_error = 0;
  /// The mean over rows, by class weight, of the squared error summed over outputs. Targets are 0
  /// and 1, unless the data has its own. It is the only error that a regression has.
  double squared_error = 0;
  /// The share of rows, by class weight, that a shift of `margin` between outputs would reclassify.
  double boundary_share = 0;

  /// The mean, over classes that have rows, of the share misclassified.
  double balanced_error() const;
  /// Whether every row got the same class.
  bool constant() const;
  /// The rows that are of the class, and those that were given it as their answer.
  std::size_t class_rows(Label label) const;
  std::size_t answers(Label label) const;
};

/// Sets only the rows, the confusion matrix and the errors.
Assessment count_errors(std::span<const Label> labels, std::span<const Label> answers,
                        std::size_t classes);

Assessment assess(const Network& network, const Dataset& data, double margin = 0);

/// The network's outputs for every row, output by output, as Dataset::targets holds them.
std::vector<double> outputs_of(const Network& network, const Dataset& data);

}  // namespace skerry
