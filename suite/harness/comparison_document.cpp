#include "harness/comparison_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace skerry {
namespace {

constexpr std::pair<std::string_view, std::string_view> test_notes[] = {
    {"welch", "Welch's test takes the runs as independent, and speaks only of the rows tested."},
    {"corrected",
     "The corrected resampled test (Nadeau and Bengio) pairs runs by repeat and fold, and allows "
     "for their shared training rows."},
    {"one-sample", "The one-sample test takes the published mean as exact."}};

std::string reading_note(const Comparisons& comparisons) {
  std::string note =
      "A difference is the test error of a minus that of b, in percentage points. Verdicts are at "
      "the 5% level: a difference by Holm's p, equivalence by two one-sided tests.";
  for (const auto& entry : test_notes) {
    const auto uses = [&](const Comparison& pair) { return pair.test.name == entry.first; };
    if (std::ranges::any_of(comparisons.pairs, uses)) note += fmt::format(" {}", entry.second);
  }
  return note;
}

}  // namespace

std::string mean_and_deviation(const Summary& summary) {
  if (summary.count == 0) return "";
  if (summary.count == 1) return fmt::format("{:.2f}", summary.mean);
  return fmt::format("{:.2f} ± {:.2f}", summary.mean, summary.deviation);
}

std::string difference_and_interval(const TTest& test) {
  if (!test.difference) return "";
  if (!test.defined()) return fmt::format("{:+.2f}", *test.difference);
  const auto [low, high] = test.interval();
  return fmt::format("{:+.2f} ({:+.2f} to {:+.2f})", *test.difference, low, high);
}

std::string p_text(double p) {
  return p < 0.0001 ? "< 0.0001" : fmt::format("{:.4f}", p);
}

Document describe_pairs(const Comparisons& comparisons) {
  if (comparisons.pairs.empty()) {
    return {{Paragraph{"Nothing to compare: no two methods share a dataset and a protocol."}}};
  }
  Grid grid{{"dataset", "a", "b", "difference (95% interval)", "test", "t", "df", "p", "Holm's p",
             "verdict"}};
  for (const Comparison& pair : comparisons.pairs) {
    const TTest& test = pair.test;
    const bool known = test.defined();
    grid.rows.push_back({pair.dataset, pair.a, pair.b, difference_and_interval(test), test.name,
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
  Grid errors{{"dataset", "method", "protocol", "runs", "test error %"}};
  for (const Series& series : comparisons.runs.series) {
    const Summary error = series.error_percent();
    errors.rows.push_back({series.dataset, series.name,
                           series.protocol.empty() ? "not given" : series.protocol,
                           fmt::to_string(error.count), mean_and_deviation(error)});
  }
  Document document{{errors}};
  document.append(describe_pairs(comparisons));
  if (!comparisons.runs.problems.empty()) {
    document.add(Heading{"Problems with the runs", 2}).add(Bullets{comparisons.runs.problems});
  }
  return document;
}

}  // namespace skerry
