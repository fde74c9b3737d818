#include "skerry/stats/comparison.hpp"
#include "columns/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry {
namespace {

bool on_fixed_split(const Series& a, const Series& b) {
  return a.protocol == "fixed" && b.protocol == "fixed";
}

TTest paired_test(const Series& a, const Series& b) {
  std::vector<double> differences;
  double test_rows = 0;
  double train_rows = 0;
  for (const auto& [key, run] : a.runs) {
    const auto match = b.runs.find(key);
    if (match == b.runs.end()) continue;
    const Score& twin = match->second;
    if (run.test_rows != twin.test_rows) {
      TTest test = corrected_resampled_test({}, 0);
      test.undefined = fmt::format("the splits differ, as {} tests {} rows against {}", key.text(),
                                   run.test_rows, twin.test_rows);
      return test;
    }
    // Subtracting counts keeps equal differences exactly equal, so rounding is never a variance.
    const double errors =
        static_cast<double>(run.test_errors) - static_cast<double>(twin.test_errors);
    differences.push_back(100 * errors / static_cast<double>(run.test_rows));
    test_rows += static_cast<double>(run.test_rows + twin.test_rows);
    train_rows += static_cast<double>(run.train_rows + twin.train_rows);
  }
  return corrected_resampled_test(summarize(differences), test_rows / train_rows);
}

bool seeds_differ(const Series& a, const Series& b) {
  return std::ranges::any_of(a.runs, [&](const auto& entry) {
    const auto twin = b.runs.find(entry.first);
    return twin != b.runs.end() && entry.second.seed && twin->second.seed &&
           entry.second.seed != twin->second.seed;
  });
}

/// Names a series that a protocol, or the spelling of its dataset, keeps from every other.
void name_if_kept_apart(const Series& series, Grouping& runs) {
  const auto& all = runs.series;
  if (std::ranges::count_if(all, [&](const Series& s) { return series.comparable(s); }) > 1) return;
  const auto other = std::ranges::find_if(all, [&](const Series& s) {
    return s.method != series.method && spelling_key(s.dataset) == spelling_key(series.dataset);
  });
  if (other == all.end()) return;
  const bool same_data = other->dataset == series.dataset;
  runs.problems.push_back(fmt::format(
      "{}, {}: not compared with {}, whose {} is '{}'.", series.dataset, series.name, other->name,
      same_data ? "protocol" : "dataset", same_data ? other->protocol : other->dataset));
}

}  // namespace

std::string Comparison::verdict(double margin) const {
  if (!test.defined()) return "undefined: " + test.undefined;
  const std::string points = fmt::format("{} point{}", margin, margin == 1 ? "" : "s");
  if (significant()) {
    return fmt::format("{} has the lower error{}", test.t() < 0 ? a : b,
                       equivalent(margin) ? ", by less than " + points : "");
  }
  return equivalent(margin) ? "equivalent within " + points
                            : "inconclusive: neither a significant difference nor equivalence";
}

Comparison compare(const Series& a, const Series& b) {
  return {
      a.dataset, a.name, b.name,
      on_fixed_split(a, b) ? welch_test(a.error_percent(), b.error_percent()) : paired_test(a, b)};
}

Comparison compare(const Series& a, const PublishedError& b) {
  TTest test = b.deviation && b.runs
                   ? welch_test(a.error_percent(), {*b.runs, b.mean, *b.deviation})
                   : one_sample_test(a.error_percent(), b.mean);
  if (b.runs == 1U) test.undefined = "the published figure is a single run";
  return {a.dataset, a.name, "published " + b.method, test};
}

void adjust(std::span<Comparison> comparisons) {
  std::vector<double> p_values;
  for (const Comparison& comparison : comparisons) {
    if (comparison.test.defined()) p_values.push_back(comparison.test.p());
  }
  const std::vector<double> adjusted = holm(p_values);
  auto next = adjusted.begin();
  for (Comparison& comparison : comparisons) {
    if (comparison.test.defined()) comparison.p_holm = *next++;
  }
}

Comparisons compare_all(std::span<const Score> scores, std::span<const PublishedError> published,
                        double margin) {
  Comparisons result{.runs = group_scores(scores), .margin = margin};
  const std::vector<Series>& all = result.runs.series;
  for (auto a = all.begin(); a != all.end(); ++a) {
    name_if_kept_apart(*a, result.runs);
    for (auto b = a + 1; b != all.end(); ++b) {
      if (!a->comparable(*b)) continue;
      result.pairs.push_back(compare(*a, *b));
      if (on_fixed_split(*a, *b) || !seeds_differ(*a, *b)) continue;
      result.runs.problems.push_back(
          fmt::format("{}: {} and {} have different seeds, so their splits may differ.", a->dataset,
                      a->name, b->name));
    }
    for (const PublishedError& figure : published) {
      if (figure.dataset == a->dataset) result.pairs.push_back(compare(*a, figure));
    }
  }
  for (const PublishedError& figure : published) {
    if (std::ranges::count(all, figure.dataset, &Series::dataset) > 0) continue;
    result.runs.problems.push_back(fmt::format(
        "{}: there are no runs to compare with published {}.", figure.dataset, figure.method));
  }
  adjust(result.pairs);
  return result;
}

}  // namespace skerry
