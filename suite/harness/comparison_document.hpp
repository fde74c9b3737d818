#pragma once

#include <string>

#include "harness/document.hpp"
#include "skerry/stats/comparison.hpp"

namespace skerry {

/// "4.50 ± 0.80", or the mean alone for a single value.
std::string mean_and_deviation(const Summary& summary);

/// The difference of the two means as they are printed, so that a reader's subtraction agrees.
double printed_difference(const Comparison& pair);

/// "+0.25 (-0.10 to +0.60)", or the printed difference alone if the test is undefined.
std::string difference_and_interval(const Comparison& pair);

std::string p_text(double p);

/// A row for each pair, with its test and verdict, and a note on how to read them.
Document describe_pairs(const Comparisons& comparisons);

/// The pairs with one number to a cell, for other programs.
Grid pair_figures(const Comparisons& comparisons);

/// The error of each series, the pairs, and any run that is missing or doubled.
Document describe(const Comparisons& comparisons);

}  // namespace skerry
