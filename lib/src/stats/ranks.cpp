#include "skerry/stats/ranks.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/chi_squared.hpp>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <numeric>

namespace skerry {
namespace {

/// Means that are equal but were summed in another order differ by less than this share.
constexpr double rounding = 1e-12;

/// The chance that ranks with random signs have a positive sum of at most `sum`.
double exact_lower_tail(std::span<const double> ranks, double sum) {
  // Midranks are whole or half numbers, so they are counted in halves.
  std::vector<double> chances(static_cast<std::size_t>(2 * sum) + 1);
  chances[0] = 1;
  for (const double rank : ranks) {
    const auto halves = static_cast<std::size_t>(2 * rank);
    for (std::size_t at = chances.size(); at-- > 0;)
      chances[at] = (chances[at] + (at >= halves ? chances[at - halves] : 0)) / 2;
  }
  return std::accumulate(chances.begin(), chances.end(), 0.0);
}

/// A row for each dataset on which every method ran, with the methods' means in the order of
/// `names`.
struct Means {
  std::vector<std::string> names;
  std::vector<std::vector<double>> rows;
  std::vector<std::string> left_out;
};

Means complete_means(std::span<const Series> all, double sign) {
  Means means;
  std::map<std::string, std::size_t> columns;
  for (const Series& series : all) {
    if (columns.emplace(series.name, columns.size()).second) means.names.push_back(series.name);
  }
  for (const std::vector<std::size_t>& own : by_dataset(all)) {
    std::map<std::size_t, double> row;
    // Runs of one dataset under a second protocol would be no new evidence.
    for (const std::size_t at : own) {
      if (all[at].comparable(all[own[0]]) && !all[at].runs.empty())
        row.emplace(columns[all[at].name], sign * all[at].values().mean);
    }
    if (row.size() < columns.size()) {
      means.left_out.push_back(all[own[0]].dataset);
      continue;
    }
    std::vector<double>& values = means.rows.emplace_back();
    for (const auto& [column, mean] : row) values.push_back(mean);
  }
  return means;
}

double tolerance_of(std::span<const double> values) {
  return rounding * std::abs(std::ranges::max(values, {}, [](double x) { return std::abs(x); }));
}

/// A mean of 0 is as far from any other as can be, and level with another 0.
double log_of_size(double mean) {
  return std::log(std::max(std::abs(mean), std::numeric_limits<double>::min()));
}

RankedPair compare_means(const Means& means, std::size_t a, std::size_t b, bool by_ratio) {
  RankedPair pair{means.names[a], means.names[b]};
  std::vector<double> differences;
  std::vector<double> log_ratios;
  double tolerance = by_ratio ? rounding : 0;
  for (const std::vector<double>& row : means.rows) {
    const double gap = row[a] - row[b];
    if (by_ratio) {
      const double log_ratio = log_of_size(row[a]) - log_of_size(row[b]);
      // The gap's sign says which is the better, even where higher is better.
      differences.push_back(std::copysign(log_ratio, gap));
      if (row[a] != 0 && row[b] != 0) log_ratios.push_back(log_ratio);
    } else {
      differences.push_back(gap);
      tolerance = std::max(tolerance, tolerance_of(std::array{row[a], row[b]}));
    }
  }
  if (log_ratios.size() == differences.size()) pair.ratio = std::exp(summarize(log_ratios).mean);
  pair.wins = std::ranges::count_if(differences, [&](double gap) { return gap < -tolerance; });
  pair.losses = std::ranges::count_if(differences, [&](double gap) { return gap > tolerance; });
  pair.p = wilcoxon_p(differences, tolerance);
  return pair;
}

}  // namespace

std::vector<double> midranks(std::span<const double> values, double tolerance) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t at) { return values[at]; });
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 1; first < order.size(); first = end++) {
    while (end < order.size() && values[order[end]] - values[order[first]] <= tolerance) ++end;
    for (std::size_t at = first; at < end; ++at)
      ranks[order[at]] = static_cast<double>(first + 1 + end) / 2;
  }
  return ranks;
}

std::optional<double> friedman_p(const std::vector<std::vector<double>>& ranks) {
  const std::size_t methods = ranks.at(0).size();
  const double middle = static_cast<double>(methods + 1) / 2;
  std::vector<double> sums(methods);
  double spread = 0;
  for (const std::vector<double>& row : ranks) {
    for (std::size_t at = 0; at < methods; ++at) {
      sums[at] += row[at] - middle;
      spread += (row[at] - middle) * (row[at] - middle);
    }
  }
  if (spread == 0) return std::nullopt;
  // Dividing by the ranks' own spread is the correction for ties.
  const auto df = static_cast<double>(methods - 1);
  const double statistic =
      df * std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0) / spread;
  return cdf(complement(boost::math::chi_squared(df), statistic));
}

double wilcoxon_p(std::span<const double> differences, double tolerance) {
  std::vector<double> kept;
  std::ranges::copy_if(differences, std::back_inserter(kept),
                       [&](double gap) { return std::abs(gap) > tolerance; });
  std::vector<double> sizes(kept.size());
  std::ranges::transform(kept, sizes.begin(), [](double gap) { return std::abs(gap); });
  const std::vector<double> ranks = midranks(sizes, tolerance);
  std::array<double, 2> sums{};
  for (std::size_t at = 0; at < kept.size(); ++at) sums[kept[at] > 0 ? 1 : 0] += ranks[at];
  const double squares = std::inner_product(ranks.begin(), ranks.end(), ranks.begin(), 0.0);
  if (squares == 0) return 1;

  // Any tie or zero lowers the sum of squares below that of 1 to n.
  const auto n = static_cast<double>(differences.size());
  const bool tied = squares < n * (n + 1) * (2 * n + 1) / 6;
  if (n <= (tied ? 13 : 50))
    return std::min(1.0, 2 * exact_lower_tail(ranks, std::ranges::min(sums)));
  return std::erfc(std::abs(sums[1] - sums[0]) / std::sqrt(squares) / std::numbers::sqrt2);
}

bool Ranking::can_tell_apart() const {
  // Even a win on every dataset has a p of 2 / 2^datasets, which Holm's correction multiplies.
  const auto family = static_cast<double>(std::max(pairs.size(), pairs_among(candidates)));
  return family * std::exp2(1 - static_cast<double>(datasets)) < significance_level;
}

std::optional<Ranking> rank_methods(std::span<const Series> all, bool higher_is_better,
                                    std::size_t candidates) {
  return rank_methods(all, Metric{.higher_is_better = higher_is_better}, candidates);
}

std::optional<Ranking> rank_methods(std::span<const Series> all, const Metric& metric,
                                    std::size_t candidates) {
  const Means means = complete_means(all, metric.higher_is_better ? -1 : 1);
  const std::size_t methods = means.names.size();
  if (methods < 2 || means.rows.size() < 2) return std::nullopt;
  std::vector<std::vector<double>> ranks;
  std::vector<double> sums(methods);
  for (const std::vector<double>& row : means.rows) {
    std::ranges::transform(ranks.emplace_back(midranks(row, tolerance_of(row))), sums, sums.begin(),
                           std::plus{});
  }
  std::vector<std::size_t> order(methods);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t at) { return sums[at]; });

  Ranking ranking{.datasets = ranks.size(),
                  .friedman_p = friedman_p(ranks),
                  .left_out = means.left_out,
                  .candidates = candidates,
                  .by_ratio = metric.in_target_units};
  std::vector<double> p_values;
  for (auto a = order.begin(); a != order.end(); ++a) {
    ranking.methods.push_back({means.names[*a], sums[*a] / static_cast<double>(ranks.size())});
    for (auto b = a + 1; b != order.end(); ++b) {
      ranking.pairs.push_back(compare_means(means, *a, *b, ranking.by_ratio));
      p_values.push_back(ranking.pairs.back().p);
    }
  }
  const std::vector<double> adjusted = holm(p_values, pairs_among(candidates));
  for (std::size_t at = 0; at < adjusted.size(); ++at) ranking.pairs[at].p_holm = adjusted[at];
  return ranking;
}

}  // namespace skerry
