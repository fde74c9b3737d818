#include "harness/ranking_document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>

#include "harness/comparison_document.hpp"

namespace skerry {
namespace {

std::string friedman_text(const Ranking& ranking) {
  if (!ranking.friedman_p) return "All methods tie on every dataset.";
  return fmt::format("Friedman's p is {}, so {}.", p_text(*ranking.friedman_p),
                     *ranking.friedman_p < significance_level
                         ? "the methods do not all rank alike"
                         : "these datasets do not show that any method ranks apart");
}

/// With a power of -1 it is b's mean over a's.
std::string ratio_text(const RankedPair& pair, int power = 1) {
  if (!pair.ratio) return "";
  const double ratio = std::pow(*pair.ratio, power);
  return figure_text(ratio, decimals_of({"ratio"}, ratio));
}

}  // namespace

Document describe_ranks(const Ranking& ranking, const Metric& metric) {
  Grid grid{
      .header = {"method", "mean rank", "wins against the best", "losses", "Holm's p",
                 "ratio to the best"},
      .caption = fmt::format("Mean ranks by {} over {} datasets", metric.column, ranking.datasets)};
  for (const RankedMethod& method : ranking.methods) {
    auto& row =
        grid.rows.emplace_back(std::vector{method.name, fmt::format("{:.2f}", method.mean_rank)});
    if (grid.rows.size() > 1) {
      // The best method's pairs come first.
      const RankedPair& pair = ranking.pairs.at(grid.rows.size() - 2);
      row.insert(row.end(), {fmt::to_string(pair.losses), fmt::to_string(pair.wins),
                             p_text(pair.p_holm), ratio_text(pair, -1)});
    }
    row.resize(grid.header.size());
  }
  grid.drop_empty_columns();
  std::string text = fmt::format(
      "On each of {} datasets, rank 1 goes to the {} mean {}. {} Pairs are tested by Wilcoxon's "
      "signed ranks on {}, with Holm's correction across all pairs.",
      ranking.datasets, metric.higher_is_better ? "highest" : "lowest", metric.column,
      friedman_text(ranking),
      ranking.by_ratio
          ? "the logarithm of the ratio of their means, since each target has its own scale"
          : "the datasets' means");
  if (ranking.by_ratio) text += " A ratio is the geometric mean over the datasets.";
  if (ranking.candidates > 0)
    text += fmt::format(" The ranks are among the cells shown, but Friedman's test is of all {}.",
                        ranking.candidates);
  if (!ranking.can_tell_apart())
    text += " With so few datasets, no pair can come out as different.";
  if (!ranking.left_out.empty()) {
    text += fmt::format(" Left out, since not every method ran on them: {}.",
                        fmt::join(ranking.left_out, ", "));
  }
  return {{Paragraph{text}, grid}};
}

Grid ranked_pairs(const Ranking& ranking) {
  Grid grid{.header = {"a", "b", "a wins", "b wins", "p", "Holm's p", "ratio of a to b"},
            .caption = "Wilcoxon's test of each pair across the datasets"};
  for (const RankedPair& pair : ranking.pairs) {
    grid.rows.push_back({pair.a, pair.b, fmt::to_string(pair.wins), fmt::to_string(pair.losses),
                         p_text(pair.p), p_text(pair.p_holm), ratio_text(pair)});
  }
  grid.drop_empty_columns();
  return grid;
}

Grid ranked_pair_figures(const Ranking& ranking) {
  std::map<std::string, std::string> ranks;
  for (const RankedMethod& method : ranking.methods)
    ranks[method.name] = fmt::to_string(method.mean_rank);
  Grid grid{
      {"a", "b", "mean_rank_a", "mean_rank_b", "wins", "losses", "p", "p_holm", "friedman_p"}};
  if (ranking.by_ratio) grid.header.emplace_back("ratio");
  for (const RankedPair& pair : ranking.pairs) {
    grid.rows.push_back({pair.a, pair.b, ranks[pair.a], ranks[pair.b], fmt::to_string(pair.wins),
                         fmt::to_string(pair.losses), fmt::to_string(pair.p),
                         fmt::to_string(pair.p_holm),
                         ranking.friedman_p ? fmt::to_string(*ranking.friedman_p) : ""});
    if (ranking.by_ratio) grid.rows.back().push_back(pair.ratio ? fmt::to_string(*pair.ratio) : "");
  }
  return grid;
}

}  // namespace skerry
