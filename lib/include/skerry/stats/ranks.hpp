#pragma once

// Comparing methods across datasets, after Demšar (2006): only the order within a dataset counts,
// since errors on different datasets have no common scale.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "skerry/stats/series.hpp"

namespace skerry {

/// Rank 1 is the lowest value. Values within `tolerance` of each other share the mean of their
/// ranks.
std::vector<double> midranks(std::span<const double> values, double tolerance = 0);

/// Friedman's test of whether any method ranks apart, corrected for ties. `ranks` has a row for
/// each dataset. There is no result if every dataset ties all its methods.
std::optional<double> friedman_p(const std::vector<std::vector<double>>& ranks);

/// Wilcoxon's signed-rank test, two-sided, without the differences of zero. As in SciPy 1.15, it is
/// exact for up to 50 differences, or 13 if any are tied or zero, and otherwise normal.
double wilcoxon_p(std::span<const double> differences, double tolerance = 0);

struct RankedMethod {
  std::string name;
  double mean_rank = 0;
};

struct RankedPair {
  std::string a;
  std::string b;
  /// The datasets on which `a` is the better, and the worse.
  std::size_t wins = 0;
  std::size_t losses = 0;
  double p = 1;
  double p_holm = 1;
  /// In a ranking by ratio, the geometric mean over the datasets of a's mean over b's, unless a
  /// mean is 0.
  std::optional<double> ratio;
};

struct Ranking {
  std::size_t datasets = 0;
  /// The best first.
  std::vector<RankedMethod> methods;
  std::optional<double> friedman_p;
  /// Every two methods, with the better ranked as `a`.
  std::vector<RankedPair> pairs;
  /// Datasets that do not count, since not every method ran on them.
  std::vector<std::string> left_out;
  /// How many the methods were picked from, or 0 if these are all.
  std::size_t candidates = 0;
  /// Whether the pairs were tested on the logarithms of their means' ratios, not on differences.
  bool by_ratio = false;

  /// Whether there are datasets enough for any pair to differ.
  bool can_tell_apart() const;
};

/// Ranks the series by their means, within each dataset. There is no ranking without two methods
/// and two datasets. If the methods were picked from `candidates` by these same figures, Holm's
/// correction counts the pairs of them all.
std::optional<Ranking> rank_methods(std::span<const Series> all, bool higher_is_better = false,
                                    std::size_t candidates = 0);

/// The same, but by ratio if the metric is in the target's units.
std::optional<Ranking> rank_methods(std::span<const Series> all, const Metric& metric,
                                    std::size_t candidates = 0);

}  // namespace skerry
