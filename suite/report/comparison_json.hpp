#pragma once

#include <optional>
#include <string>

#include "skerry/stats/comparison.hpp"
#include "skerry/stats/ranks.hpp"

namespace skerry {

/// What `ttest-report --json` prints.
std::string comparison_json(const Comparisons& result, const std::optional<Ranking>& ranking);

}  // namespace skerry
