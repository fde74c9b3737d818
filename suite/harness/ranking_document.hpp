#pragma once

#include "harness/document.hpp"
#include "skerry/stats/ranks.hpp"
#include "skerry/stats/series.hpp"

namespace skerry {

/// Friedman's test, and the methods by mean rank, each with its test against the best.
Document describe_ranks(const Ranking& ranking, const Metric& metric);

/// Wilcoxon's test of every pair.
Grid ranked_pairs(const Ranking& ranking);

/// Those pairs with one number to a cell, for other programs.
Grid ranked_pair_figures(const Ranking& ranking);

}  // namespace skerry
