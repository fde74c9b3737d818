#include "harness/comparison_document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/number.hpp"

namespace skerry {
namespace {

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
  std::vector<std::string> sentences = {
      "A difference is the test error of a minus that of b, in percentage points, over the runs "
      "compared. Verdicts are at the 5% level: a difference by Holm's p, equivalence by two "
      "one-sided tests."};
  for (const Comparison& pair : comparisons.pairs) add_once(sentences, test_note(pair.test));
  return fmt::format("{}", fmt::join(sentences, " "));
}

std::string mean_text(const Summary& summary) {
  return summary.count == 0 ? "" : fmt::format("{:.2f}", summary.mean);
}

double as_printed(const Summary& summary) {
  return parse_number<double>(mean_text(summary)).value_or(0);
}

}  // namespace

std::string mean_and_deviation(const Summary& summary) {
  if (summary.count < 2) return mean_text(summary);
  return fmt::format("{} ± {:.2f}", mean_text(summary), summary.deviation);
}

double printed_difference(const Comparison& pair) {
  return as_printed(pair.of_a) - as_printed(pair.of_b);
}

std::string difference_and_interval(const Comparison& pair) {
  if (!pair.test.difference) return "";
  const double difference = printed_difference(pair);
  if (!pair.test.defined()) return fmt::format("{:+.2f}", difference);
  const auto [low, high] = pair.test.interval();
  return fmt::format("{:+.2f} ({:+.2f} to {:+.2f})", difference, low, high);
}

std::string p_text(double p) {
  return p < 0.0001 ? "< 0.0001" : fmt::format("{:.4f}", p);
}

Document describe_pairs(const Comparisons& comparisons) {
  if (comparisons.pairs.empty()) {
    return {{Paragraph{"Nothing to compare: no two methods share a dataset and a protocol."}}};
  }
  Grid grid{.header = {"dataset", "a", "b", "error of a", "error of b", "difference (95% interval)",
                       "test", "t", "df", "p", "Holm's p", "verdict"},
            .caption = "The tests of each pair"};
  for (const Comparison& pair : comparisons.pairs) {
    const TTest& test = pair.test;
    const bool known = test.defined();
    grid.rows.push_back({pair.dataset, pair.a, pair.b, mean_text(pair.of_a), mean_text(pair.of_b),
                         difference_and_interval(pair), test.name,
                         known ? fmt::format("{:.2f}", test.t()) : "",
                         known ? fmt::format("{:.1f}", test.df) : "", known ? p_text(test.p()) : "",
                         known ? p_text(pair.p_holm) : "", pair.verdict(comparisons.margin)});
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
                                    pair.verdict(comparisons.margin),
                                    test.difference ? fmt::to_string(*test.difference) : ""};
    if (test.defined()) {
      const auto [low, high] = test.interval();
      for (const double figure : {low, high, test.t(), test.df, test.p(), pair.p_holm,
                                  test.equivalence_p(comparisons.margin)}) {
        row.push_back(fmt::to_string(figure));
      }
    }
    row.resize(grid.header.size());
    grid.rows.push_back(std::move(row));
  }
  return grid;
}

Document describe(const Comparisons& comparisons) {
  Grid errors{.header = {"dataset", "method", "protocol", "runs", "test error %"},
              .caption = "The test error of each method"};
  for (const Series& series : comparisons.runs.series) {
    const Summary error = series.error_percent();
    errors.rows.push_back({series.dataset, series.name,
                           series.protocol.empty() ? "not given" : series.protocol,
                           fmt::to_string(error.count), mean_and_deviation(error)});
  }
  Document document{{errors}, "comparison"};
  document.append(describe_pairs(comparisons));
  if (!comparisons.runs.problems.empty()) {
    document.add(Heading{"Problems with the runs", 2}).add(Bullets{comparisons.runs.problems});
  }
  return document;
}

}  // namespace skerry
