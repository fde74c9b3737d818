#include "stats/residuals.hpp"

#include <cmath>
#include <limits>

namespace skerry {
namespace {

struct Distance {
  double rms;
  double mean_absolute;
};

template <class Answer>
Distance distance(std::span<const double> targets, Answer answer) {
  double squares = 0;
  double sizes = 0;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    const double residual = answer(row) - targets[row];
    squares += residual * residual;
    sizes += std::abs(residual);
  }
  const auto rows = static_cast<double>(targets.size());
  return {std::sqrt(squares / rows), sizes / rows};
}

/// Differences from one row make the mean of equal targets exact.
double mean_of(std::span<const double> targets) {
  double sum = 0;
  for (const double target : targets) sum += target - targets.front();
  return targets.front() + sum / static_cast<double>(targets.size());
}

}  // namespace

Residuals measure_residuals(std::span<const double> targets, std::span<const double> predictions,
                            double training_mean) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  if (targets.empty()) return {none, none, none, none, none};
  const double mean = mean_of(targets);
  const Distance model = distance(targets, [&](std::size_t row) { return predictions[row]; });
  const Distance baseline = distance(targets, [&](std::size_t) { return training_mean; });
  const double deviation = distance(targets, [&](std::size_t) { return mean; }).rms;
  return {.rmse = model.rms,
          .mae = model.mean_absolute,
          .r2 = deviation > 0 ? 1 - std::pow(model.rms / deviation, 2) : none,
          .baseline_rmse = baseline.rms,
          .baseline_mae = baseline.mean_absolute};
}

}  // namespace skerry
