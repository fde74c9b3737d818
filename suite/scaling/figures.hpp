#pragma once

#include <map>
#include <string>

#include "scaling/measure.hpp"

namespace skerry {

/// The summary of the repeats, by the names of scaling.csv's columns. A figure that has no meaning
/// for the row is absent. Times are medians, rounded as they are printed, and the ratios are
/// worked out from those, so that a reader's division gives the same.
std::map<std::string, double> scaling_figures(const Timings& timings);

/// Four significant digits, without an exponent.
std::string seconds_text(double seconds);

}  // namespace skerry
