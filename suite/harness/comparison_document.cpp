#include "harness/comparison_document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/number.hpp"

namespace skerry {
namespace {

/// Figures from a millionth to a billion are written out.
constexpr int most_decimals = 9;
constexpr int fewest_decimals = -5;

const char* test_note(const TTest& test) {
  if (test.name == "corrected") {
    return "The corrected resampled test (Nadeau and Bengio) pairs runs by repeat and fold, and "
           "allows for their shared training rows.";
  }
  if (test.name == "welch") {
    return test.overlap ? "Against a published figure, Welch's test allows on both sides for runs "
                          "that share rows (Nadeau and Bengio)."
                        : "On a fixed split, Welch's test takes the runs as independent, and "
                          "speaks only of the rows tested.";
  }
  return test.overlap ? "The one-sample test allows for runs that share rows (Nadeau and Bengio), "
                        "but takes the published mean as exact."
                      : "The one-sample test takes the published mean as exact.";
}

std::string reading_note(const Comparisons& comparisons) {
  const Metric& metric = comparisons.metric;
  std::vector<std::string> sentences = {fmt::format(
      "A difference is the {} of a minus that of b, {}over the runs compared. Verdicts are at the "
      "5% level: a difference by Holm's p{}.",
      metric.is_error() ? "test error" : metric.column,
      metric.is_percent()      ? "in percentage points, "
      : metric.in_target_units ? "in the target's units, "
                               : "",
      metric.margin > 0 ? ", equivalence by two one-sided tests" : "")};
  if (metric.relative_margin) sentences.emplace_back("The margin is a share of the lower mean.");
  for (const Comparison& pair : comparisons.pairs) add_once(sentences, test_note(pair.test));
  return fmt::format("{}", fmt::join(sentences, " "));
}

std::string mean_text(const Summary& summary, int decimals) {
  return summary.count == 0 ? "" : figure_text(summary.mean, decimals);
}

std::string signed_text(double figure, int decimals) {
  return fmt::format("{}{}", std::signbit(figure) ? "" : "+", figure_text(figure, decimals));
}

}  // namespace

int decimals_of(const Metric& metric, double figure) {
  if (metric.column == "r2") return 4;
  if (metric.is_percent() || figure == 0 || !std::isfinite(figure)) return 2;
  const int decimals = 3 - static_cast<int>(std::floor(std::log10(std::abs(figure))));
  return decimals < fewest_decimals ? decimals : std::max(decimals, 0);
}

std::string figure_text(double figure, int decimals) {
  if (decimals >= 0 && decimals <= most_decimals) return fmt::format("{:.{}f}", figure, decimals);
  const int exponent = 3 - decimals;
  return fmt::format("{:.3f}e{}", figure / std::pow(10, exponent), exponent);
}

std::string mean_and_deviation(const Summary& summary, int decimals) {
  if (summary.count < 2) return mean_text(summary, decimals);
  return fmt::format("{} ± {}", mean_text(summary, decimals),
                     figure_text(summary.deviation, decimals));
}

double printed_difference(const Comparison& pair, int decimals) {
  const auto as_printed = [&](const Summary& side) {
    return parse_number<double>(mean_text(side, decimals)).value_or(0);
  };
  return as_printed(pair.of_a) - as_printed(pair.of_b);
}

std::string difference_and_interval(const Comparison& pair, int decimals) {
  if (!pair.test.difference) return "";
  const double difference = printed_difference(pair, decimals);
  if (!pair.test.defined()) return signed_text(difference, decimals);
  const auto [low, high] = pair.test.interval();
  return fmt::format("{} ({} to {})", signed_text(difference, decimals), signed_text(low, decimals),
                     signed_text(high, decimals));
}

std::string p_text(double p) {
  return p < 0.0001 ? "< 0.0001" : fmt::format("{:.4f}", p);
}

Document describe_pairs(const Comparisons& comparisons) {
  if (comparisons.pairs.empty()) {
    return {{Paragraph{"Nothing to compare: no two methods share a dataset and a protocol."}}};
  }
  Grid grid{.header = {"dataset", "a", "b", "mean of a", "mean of b", "difference (95% interval)",
                       "test", "t", "df", "p", "Holm's p", "verdict"},
            .caption = "The tests of each pair"};
  for (const Comparison& pair : comparisons.pairs) {
    const TTest& test = pair.test;
    const bool known = test.defined();
    const int decimals = decimals_of(comparisons.metric,
                                     std::max(std::abs(pair.of_a.mean), std::abs(pair.of_b.mean)));
    grid.rows.push_back({pair.dataset, pair.a, pair.b, mean_text(pair.of_a, decimals),
                         mean_text(pair.of_b, decimals), difference_and_interval(pair, decimals),
                         test.name, known ? fmt::format("{:.2f}", test.t()) : "",
                         known ? fmt::format("{:.1f}", test.df) : "", known ? p_text(test.p()) : "",
                         known ? p_text(pair.p_holm) : "", pair.verdict(comparisons.metric)});
  }
  return {{grid, Paragraph{reading_note(comparisons)}}};
}

Grid pair_figures(const Comparisons& comparisons) {
  Grid grid{{"dataset", "a", "b", "test", "verdict", "difference", "interval_low", "interval_high",
             "t", "df", "p", "p_holm", "p_equivalence"}};
  for (const Comparison& pair : comparisons.pairs) {
    const TTest& test = pair.test;
    std::vector<std::string> row = {pair.dataset,
                                    pair.a,
                                    pair.b,
                                    test.name,
                                    pair.verdict(comparisons.metric),
                                    test.difference ? fmt::to_string(*test.difference) : ""};
    if (test.defined()) {
      const auto [low, high] = test.interval();
      for (const double figure : {low, high, test.t(), test.df, test.p(), pair.p_holm}) {
        row.push_back(fmt::to_string(figure));
      }
      const double margin = pair.margin_for(comparisons.metric);
      if (margin > 0) row.push_back(fmt::to_string(test.equivalence_p(margin)));
    }
    row.resize(grid.header.size());
    grid.rows.push_back(std::move(row));
  }
  return grid;
}

Document unlike_budgets(std::span<const Spending> all) {
  // Methods that spend whole generations end a little apart under one budget.
  constexpr double alike = 1.05;
  std::map<std::string_view, std::pair<const Spending*, const Spending*>> extremes;
  for (const Spending& one : all) {
    if (one.evaluations == 0) continue;
    auto& [least, most] = extremes.try_emplace(one.dataset, &one, &one).first->second;
    if (one.evaluations < least->evaluations) least = &one;
    if (one.evaluations > most->evaluations) most = &one;
  }
  const auto ratio = [](const auto& entry) {
    return entry.second.second->evaluations / entry.second.first->evaluations;
  };
  const auto widest = std::ranges::max_element(extremes, {}, ratio);
  if (widest == extremes.end() || ratio(*widest) <= alike) return {};
  const auto [least, most] = widest->second;
  return {{Paragraph{fmt::format(
      "The methods had unlike budgets: on {}, {} made {:.0f} evaluations a run, and {} {:.0f}. The "
      "setting max-evaluations limits every method, but a method's own rule may stop it sooner.",
      least->dataset, least->method, least->evaluations, most->method, most->evaluations)}}};
}

Document describe_series(const Comparisons& comparisons) {
  const Metric& metric = comparisons.metric;
  Grid grid{.header = {"dataset", "method", "protocol", "runs", metric.heading(), "evaluations"},
            .caption = fmt::format("The {} of each method", metric.column)};
  for (const Series& series : comparisons.runs.series) {
    const Summary values = series.values();
    const double evaluations = series.mean_evaluations();
    grid.rows.push_back(
        {series.dataset, series.name, series.protocol.empty() ? "not given" : series.protocol,
         fmt::to_string(values.count), mean_and_deviation(values, decimals_of(metric, values.mean)),
         evaluations > 0 ? fmt::format("{:.0f}", evaluations) : ""});
  }
  grid.drop_empty_columns();
  if (metric.column != "balanced_error_percent") return {{grid}};
  return {
      {grid, Paragraph{"A run's balanced error covers the classes that it tested. If some runs "
                       "lack a class, these means differ from a table's, which pools the runs."}}};
}

}  // namespace skerry
