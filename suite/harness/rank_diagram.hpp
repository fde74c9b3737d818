#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "skerry/stats/ranks.hpp"

namespace skerry {

/// The methods from `first` to `last` inclusive, by their places in Ranking::methods.
struct RankGroup {
  std::size_t first = 0;
  std::size_t last = 0;

  bool operator==(const RankGroup&) const = default;
};

/// Each run of two or more neighbours in which no pair differs after Holm's correction, unless a
/// longer such run holds it. The best ranked comes first.
std::vector<RankGroup> rank_groups(const Ranking& ranking);

/// A critical-difference diagram after Demšar (2006), as SVG, with a bar for each of rank_groups
/// and `note` underneath. Throws InputError for fewer than two methods.
void write_rank_diagram(const std::filesystem::path& file, const Ranking& ranking,
                        const std::string& note);

}  // namespace skerry
