#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "skerry/stats/series.hpp"
#include "skerry/stats/t_test.hpp"

namespace skerry {

/// Errors this many percentage points apart, or fewer, count as equivalent.
inline constexpr double default_margin = 1;

/// A test error in percent, with as much as its source says about it.
struct PublishedError {
  std::string dataset;
  std::string method;
  double mean = 0;
  std::optional<double> deviation;
  std::optional<std::size_t> runs;
};

/// The error percentage of `a` minus that of `b`.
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
  /// The outcome in plain words.
  std::string verdict(double margin) const;
};

/// Welch's test if both ran on a fixed split. Otherwise the corrected resampled test, on the splits
/// that they share.
Comparison compare(const Series& a, const Series& b);

/// Welch's test if the figure has a deviation and a count, otherwise the one-sample test. A single
/// published run allows neither. The figure is taken to come from the protocol of `a`, and unless
/// that is a fixed split, the runs on neither side count as independent.
Comparison compare(const Series& a, const PublishedError& b);

/// Applies Holm's correction across the comparisons whose test is defined.
void adjust(std::span<Comparison> comparisons);

struct Comparisons {
  Grouping runs;
  std::vector<Comparison> pairs;
  double margin = default_margin;
};

/// Compares every two comparable series, and each with the published figures for its dataset.
Comparisons compare_all(std::span<const Score> scores,
                        std::span<const PublishedError> published = {},
                        double margin = default_margin);

}  // namespace skerry
