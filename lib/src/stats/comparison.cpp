#include "skerry/stats/comparison.hpp"
#include "columns/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace skerry {
namespace {

bool on_fixed_split(const Series& a, const Series& b) {
  return a.protocol == "fixed" && b.protocol == "fixed";
}

/// Nadeau and Bengio's ratio. On a fixed split only the random start varies, so it is 0.
double test_to_training_rows(const Series& series) {
  double test_rows = 0;
  double train_rows = 0;
  for (const auto& [key, run] : series.runs) {
    test_rows += static_cast<double>(run.test_rows);
    train_rows += static_cast<double>(run.train_rows);
  }
  return series.protocol == "fixed" || series.runs.empty() ? 0 : test_rows / train_rows;
}

double difference(const Score& a, const Score& b) {
  if (a.figure || b.figure) return a.value() - b.value();
  // Subtracting counts keeps equal differences exactly equal, so rounding is never a variance.
  return 100 * (static_cast<double>(a.test_errors) - static_cast<double>(b.test_errors)) /
         static_cast<double>(a.test_rows);
}

Comparison compare_in_pairs(const Series& a, const Series& b) {
  std::vector<double> of_a;
  std::vector<double> of_b;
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
      return {a.dataset, a.name, b.name, test};
    }
    of_a.push_back(run.value());
    of_b.push_back(twin.value());
    differences.push_back(difference(run, twin));
    test_rows += static_cast<double>(run.test_rows + twin.test_rows);
    train_rows += static_cast<double>(run.train_rows + twin.train_rows);
  }
  const TTest test = corrected_resampled_test(summarize(differences), test_rows / train_rows);
  return {a.dataset, a.name, b.name, test, 1, summarize(of_a), summarize(of_b)};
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
  if (!on_fixed_split(a, b)) return compare_in_pairs(a, b);
  const Summary of_a = a.values();
  const Summary of_b = b.values();
  return {a.dataset, a.name, b.name, welch_test(of_a, of_b), 1, of_a, of_b};
}

Comparison compare(const Series& a, const PublishedError& b) {
  const Summary ours = a.values();
  const Summary theirs{b.deviation ? b.runs.value_or(1) : 1, b.mean, b.deviation.value_or(0)};
  const double ratio = test_to_training_rows(a);
  TTest test = b.deviation && b.runs ? welch_test(ours, theirs, ratio)
                                     : one_sample_test(ours, b.mean, ratio);
  if (b.runs == 1U) test.undefined = "the published figure is a single run";
  return {a.dataset, a.name, "published " + b.method, test, 1, ours, theirs};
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
