#pragma once

#include <span>
#include <string>

#include "harness/document.hpp"
#include "skerry/stats/comparison.hpp"

namespace skerry {

/// Two for a percentage, four for R², and otherwise enough to give a figure of that size four
/// digits. For a huge figure that is below 0.
int decimals_of(const Metric& metric, double figure);

/// With that many decimals or, if they stand for a tiny or huge figure, with that figure's
/// exponent.
std::string figure_text(double figure, int decimals);

/// "4.50 ± 0.80", or the mean alone for a single value.
std::string mean_and_deviation(const Summary& summary, int decimals = 2);

/// The difference of the two means as they are printed, so that a reader's subtraction agrees.
double printed_difference(const Comparison& pair, int decimals = 2);

/// "+0.25 (-0.10 to +0.60)", or the printed difference alone if the test is undefined.
std::string difference_and_interval(const Comparison& pair, int decimals = 2);

std::string p_text(double p);

/// The mean evaluations of one method on one dataset.
struct Spending {
  std::string dataset;
  std::string method;
  double evaluations = 0;
};

/// A caution if the methods on some dataset made unlike numbers of evaluations, and otherwise
/// nothing.
Document unlike_budgets(std::span<const Spending> all);

/// Each series' mean of the metric.
Document describe_series(const Comparisons& comparisons);

/// A row for each pair, with its test and verdict, and a note on how to read them.
Document describe_pairs(const Comparisons& comparisons);

/// The pairs with one number to a cell, for other programs.
Grid pair_figures(const Comparisons& comparisons);

}  // namespace skerry
