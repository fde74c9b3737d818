// Which methods a rank diagram joins.

#include <algorithm>

#include "harness/rank_diagram.hpp"
#include "skerry/stats/t_test.hpp"

namespace skerry {

std::vector<RankGroup> rank_groups(const Ranking& ranking) {
  const std::size_t count = ranking.methods.size();
  const auto place = [&](const std::string& name) {
    return static_cast<std::size_t>(std::ranges::find(ranking.methods, name, &RankedMethod::name) -
                                    ranking.methods.begin());
  };
  // A run ends before the worse of any differing pair whose better it holds.
  std::vector<std::size_t> ends(count, count);
  for (const RankedPair& pair : ranking.pairs) {
    if (pair.p_holm >= significance_level) continue;
    const auto [better, worse] = std::minmax({place(pair.a), place(pair.b)});
    for (std::size_t first = 0; first <= better && first < count; ++first) {
      ends[first] = std::min(ends[first], worse);
    }
  }
  std::vector<RankGroup> groups;
  for (std::size_t first = 0; first < count; ++first) {
    const bool within_previous = first > 0 && ends[first] == ends[first - 1];
    if (ends[first] > first + 1 && !within_previous) groups.push_back({first, ends[first] - 1});
  }
  return groups;
}

}  // namespace skerry
