#pragma once

#include <span>

namespace skerry {

/// How far a regression's answers are from the targets, in the target's units.
struct Residuals {
  double rmse = 0;
  double mae = 0;
  /// 1 less the squared error over the targets' own variance. NaN if they are all equal.
  double r2 = 0;
  /// Of always answering the mean of the training rows.
  double baseline_rmse = 0;
  double baseline_mae = 0;
};

/// There is one prediction for each target. Without rows, every figure is NaN.
Residuals measure_residuals(std::span<const double> targets, std::span<const double> predictions,
                            double training_mean);

}  // namespace skerry
