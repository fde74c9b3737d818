#pragma once

// What the traces of a method's runs say about how soon it lowers the training cost. A trace is a
// step function: it has no cost before its first milestone, and keeps its last for ever.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "skerry/base/progress.hpp"

namespace skerry {

/// Never empty, and every cost is finite.
using CostTrace = std::vector<Milestone>;

/// Infinite before the first milestone.
double cost_after(const CostTrace& trace, std::uint64_t evaluations);

/// The evaluations of the first milestone at or below `target`.
std::optional<std::uint64_t> evaluations_to(const CostTrace& trace, double target);

/// Interpolates between the sorted values, as NumPy and R do by default. There must be a value.
double quantile(std::vector<double> values, double share);

std::uint64_t longest_run(std::span<const CostTrace> runs);

struct CostQuartiles {
  double evaluations = 0;
  double lower = 0;
  double median = 0;
  double upper = 0;

  bool operator==(const CostQuartiles&) const = default;
};

/// About 20 points a decade, from when every run has a cost to the end of the longest. If each
/// trace is one point, so is the curve, at the median evaluations. There must be a run.
std::vector<CostQuartiles> quartile_curve(std::span<const CostTrace> runs);

/// From the easiest to the hardest.
using Targets = std::array<double, 3>;

/// The upper quartile, median and lower quartile, each rounded up to three significant digits.
Targets choose_targets(const std::vector<double>& final_costs);

struct Attainment {
  /// Of the runs, from 0 to 1.
  double share = 0;
  /// ERT: what all runs spent until they reached the target or ended, over the number that reached
  /// it. Unset if none did.
  std::optional<double> expected_evaluations;
};

Attainment attainment(std::span<const CostTrace> runs, double target);

/// A method's runs on one dataset, and a cost for them to reach.
struct Attempts {
  std::span<const CostTrace> runs;
  double target = 0;
};

struct ShareStep {
  std::uint64_t evaluations = 0;
  double share = 0;

  bool operator==(const ShareStep&) const = default;
};

/// Each rise in the share of runs that have reached their target, as the mean over the pool.
std::vector<ShareStep> share_reached(std::span<const Attempts> pool);

}  // namespace skerry
