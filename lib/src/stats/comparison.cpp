#include "skerry/stats/comparison.hpp"
#include "columns/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "skerry/base/error.hpp"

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

/// Names a series that a protocol, or the spelling of its dataset, keeps from every other. `alike`
/// holds the series whose dataset is spelt much as its own is.
void name_if_kept_apart(const Series& series, std::span<const Series* const> alike,
                        std::vector<std::string>& problems) {
  if (std::ranges::any_of(alike,
                          [&](const Series* s) { return s != &series && series.comparable(*s); }))
    return;
  const auto found =
      std::ranges::find_if(alike, [&](const Series* s) { return s->method != series.method; });
  if (found == alike.end()) return;
  const Series& other = **found;
  const bool same_data = other.dataset == series.dataset;
  problems.push_back(fmt::format("{}, {}: not compared with {}, whose {} is '{}'.", series.dataset,
                                 series.name, other.name, same_data ? "protocol" : "dataset",
                                 same_data ? other.protocol : other.dataset));
}

std::string margin_text(const Metric& metric) {
  if (metric.relative_margin) return fmt::format("{:g}%", 100 * metric.margin);
  if (!metric.is_percent()) return fmt::to_string(metric.margin);
  return fmt::format("{} {}", metric.margin, metric.margin == 1 ? "point" : "points");
}

}  // namespace

double Comparison::margin_for(const Metric& metric) const {
  if (!metric.relative_margin) return metric.margin;
  return metric.margin * std::min(std::abs(of_a.mean), std::abs(of_b.mean));
}

std::string Comparison::verdict(const Metric& metric) const {
  if (!test.defined()) return "undefined: " + test.undefined;
  const double margin = margin_for(metric);
  const std::string points = margin_text(metric);
  if (significant()) {
    return fmt::format("{} has the {} {}{}", (test.t() < 0) != metric.higher_is_better ? a : b,
                       metric.higher_is_better ? "higher" : "lower", metric.column,
                       equivalent(margin) ? ", by less than " + points : "");
  }
  if (margin == 0) return "inconclusive: no significant difference";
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
  const double ratio = test_to_training_rows(a);
  // Overlapping runs leave a mean uncertain however many they are, so their deviation must count.
  const bool has_spread = b.deviation && (b.runs || ratio > 0);
  const Summary theirs{has_spread ? b.runs.value_or(fewest_plausible_runs) : 1, b.mean,
                       b.deviation.value_or(0)};
  TTest test = has_spread ? welch_test(ours, theirs, ratio) : one_sample_test(ours, b.mean, ratio);
  if (b.runs == 1U) test.undefined = "the published figure is a single run";
  return {a.dataset, a.name, "published " + b.method, test, 1, ours, theirs};
}

void adjust(std::span<Comparison> comparisons, std::size_t family) {
  std::vector<double> p_values;
  for (const Comparison& comparison : comparisons) {
    if (comparison.test.defined()) p_values.push_back(comparison.test.p());
  }
  const std::vector<double> adjusted = holm(p_values, family);
  auto next = adjusted.begin();
  for (Comparison& comparison : comparisons) {
    if (comparison.test.defined()) comparison.p_holm = *next++;
  }
}

Comparisons compare_all(std::span<const Score> scores, std::span<const PublishedError> published,
                        const Metric& metric, std::size_t candidates) {
  constexpr std::size_t most_pairs = 1'000'000;
  Comparisons result{.runs = group_scores(scores), .metric = metric};
  const std::vector<Series>& all = result.runs.series;
  std::vector<std::string>& problems = result.runs.problems;
  const auto datasets = by_dataset(all);
  std::size_t pairs = 0;
  for (const std::vector<std::size_t>& own : datasets) pairs += pairs_among(own.size());
  if (pairs > most_pairs) {
    throw InputError("the runs make {} pairs to compare, over the limit of {}; keep fewer settings",
                     pairs, most_pairs);
  }
  std::map<std::string, std::vector<const Series*>> by_spelling;
  for (const Series& series : all) by_spelling[spelling_key(series.dataset)].push_back(&series);
  std::map<std::string_view, std::vector<const PublishedError*>> figures;
  for (const PublishedError& figure : published) figures[figure.dataset].push_back(&figure);

  for (const std::vector<std::size_t>& own : datasets) {
    const std::string& dataset = all[own[0]].dataset;
    for (auto first = own.begin(); first != own.end(); ++first) {
      const Series& a = all[*first];
      name_if_kept_apart(a, by_spelling[spelling_key(dataset)], problems);
      for (auto second = first + 1; second != own.end(); ++second) {
        const Series& b = all[*second];
        if (!a.comparable(b)) continue;
        result.pairs.push_back(compare(a, b));
        if (on_fixed_split(a, b) || !seeds_differ(a, b)) continue;
        problems.push_back(
            fmt::format("{}: {} and {} have different seeds, so their splits may differ.", dataset,
                        a.name, b.name));
      }
      for (const PublishedError* figure : figures[dataset])
        result.pairs.push_back(compare(a, *figure));
    }
    figures.erase(dataset);
  }
  for (const auto& [dataset, unused] : figures) {
    for (const PublishedError* figure : unused) {
      problems.push_back(fmt::format("{}: there are no runs to compare with published {}.", dataset,
                                     figure->method));
    }
  }
  adjust(result.pairs, datasets.size() * pairs_among(candidates));
  return result;
}

}  // namespace skerry
