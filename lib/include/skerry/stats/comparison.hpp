#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "skerry/stats/series.hpp"
#include "skerry/stats/t_test.hpp"

namespace skerry {

/// Behind a published mean whose paper does not count them. More runs only narrow an interval, so
/// a verdict that holds for these holds for any number.
inline constexpr std::size_t fewest_plausible_runs = 10;

/// A test error in percent, with as much as its source says about it.
struct PublishedError {
  std::string dataset;
  std::string method;
  double mean = 0;
  std::optional<double> deviation;
  std::optional<std::size_t> runs;
};

/// The error percentage of `a`, or another metric, minus that of `b`.
struct Comparison {
  std::string dataset;
  std::string a;
  std::string b;
  TTest test;
  /// Set by `adjust`, where the test is defined.
  double p_holm = 1;
  /// Each side over the runs that were compared. A published mean whose spread is not known has a
  /// count of 1.
  Summary of_a;
  Summary of_b;

  bool significant() const { return test.defined() && p_holm < significance_level; }
  bool equivalent(double margin) const {
    return test.defined() && test.equivalence_p(margin) < significance_level;
  }
  /// The metric's margin for this pair, in the units of the difference.
  double margin_for(const Metric& metric) const;
  /// The outcome in plain words.
  std::string verdict(const Metric& metric = {}) const;
  std::string verdict(double margin) const { return verdict(Metric{.margin = margin}); }
};

/// Welch's test if both ran on a fixed split. Otherwise the corrected resampled test, on the splits
/// that they share.
Comparison compare(const Series& a, const Series& b);

/// Welch's test if the figure has a deviation and a count, otherwise the one-sample test. A single
/// published run allows neither. The figure is taken to come from the protocol of `a`, and unless
/// that is a fixed split, the runs on neither side count as independent, and a deviation without
/// a count stands for fewest_plausible_runs.
Comparison compare(const Series& a, const PublishedError& b);

/// Applies Holm's correction across the comparisons whose test is defined, or across a larger
/// family.
void adjust(std::span<Comparison> comparisons, std::size_t family = 0);

struct Comparisons {
  Grouping runs;
  std::vector<Comparison> pairs;
  Metric metric;
};

/// Compares every two comparable series, and each with the published figures for its dataset. If
/// each dataset's series were picked from `candidates` by these same figures, Holm's correction
/// counts the pairs of them all. Throws InputError for over a million pairs.
Comparisons compare_all(std::span<const Score> scores,
                        std::span<const PublishedError> published = {}, const Metric& metric = {},
                        std::size_t candidates = 0);

}  // namespace skerry
