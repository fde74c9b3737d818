#include <fmt/format.h>

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "harness/comparison_document.hpp"
#include "harness/outputs.hpp"
#include "harness/published.hpp"
#include "harness/rank_diagram.hpp"
#include "harness/ranking_document.hpp"
#include "program/program.hpp"
#include "program/standard_error.hpp"
#include "report/comparison_json.hpp"
#include "report/rivals.hpp"
#include "skerry/base/error.hpp"
#include "skerry/study/run_file.hpp"
#include "skerry/study/scores.hpp"

namespace skerry {
namespace {

struct Options {
  std::vector<std::string> files;
  std::string protocol;
  std::string published;
  std::string against;
  /// Unset unless the user gave it.
  std::string margin;
  std::string metric = "error";
  bool higher_is_better = false;
  std::string diagram;
  std::string format = "text";
  bool json = false;
  std::uint64_t seed = 1;
};

std::vector<Score> read_scores(const Options& options, const Metric& metric) {
  std::vector<Score> scores;
  for (const std::string& path : options.files) {
    const RunFile file = read_runs(path, metric.is_error() ? "" : metric.column);
    if (file.runs.empty()) throw InputError("{}: holds no runs", path);
    std::vector<Score> found = scores_of(file);
    if (found.empty()) throw InputError("{}: no run has a figure in '{}'", path, metric.column);
    for (Score& score : found) {
      score.protocol = score.protocol.empty() ? options.protocol : folded(score.protocol);
      if (!options.protocol.empty() && score.protocol != options.protocol) {
        throw InputError("{}: its protocol is {}, but --protocol says {}", path, score.protocol,
                         options.protocol);
      }
      scores.push_back(std::move(score));
    }
  }
  return scores;
}

Document describe(const Comparisons& result, const std::optional<Ranking>& ranking) {
  std::vector<Spending> spending;
  for (const Series& series : result.runs.series)
    spending.push_back({series.dataset, series.name, series.mean_evaluations()});
  Document document =
      describe_series(result).append(unlike_budgets(spending)).append(describe_pairs(result));
  if (ranking) {
    document.add(Heading{"Across the datasets", 2})
        .append(describe_ranks(*ranking, result.metric))
        .add(ranked_pairs(*ranking));
  }
  if (result.runs.problems.empty()) return document;
  return document.add(Heading{"Problems with the runs", 2}).add(Bullets{result.runs.problems});
}

Metric read_metric(const Options& options) {
  Metric metric = metric_named(options.metric);
  metric.higher_is_better |= options.higher_is_better;
  if (!metric.is_error() && !options.published.empty())
    throw InputError("--published holds errors, so it cannot go with --metric {}", options.metric);
  if (options.margin.empty()) return metric;
  metric.margin = parse_number<double>(options.margin).value_or(0);
  if (metric.margin <= 0 || (metric.is_percent() && metric.margin > 100)) {
    throw InputError("--margin must be above 0, and for a percentage at most 100, not {}",
                     options.margin);
  }
  return metric;
}

void report_against(const Options& options) {
  if (options.json || options.format == "json" || options.format == "csv" ||
      !options.published.empty() || !options.protocol.empty() || !options.margin.empty() ||
      options.metric != "error" || options.higher_is_better || !options.diagram.empty()) {
    throw InputError("--against takes no other flag but --format text, markdown or latex");
  }
  const std::vector<RunRecord> runs = read_all(options.files);
  if (std::ranges::count(runs, options.against, &RunRecord::method) == 0) {
    throw InputError("no run is of the method '{}'", printable(options.against));
  }
  fmt::print("{}", render(describe_rivals(runs, options.against), parse_format(options.format)));
}

void report(const Options& options) {
  const std::string& protocol = options.protocol;
  if (!protocol.empty() && protocol != "fixed" && protocol != "holdout" && protocol != "cv") {
    throw InputError("--protocol must be fixed, holdout or cv, not '{}'", protocol);
  }
  const Metric metric = read_metric(options);
  std::vector<std::string> inputs = options.files;
  inputs.push_back(options.published);
  check_output(options.diagram, inputs);
  if (!options.against.empty()) return report_against(options);
  std::vector<PublishedError> published;
  if (!options.published.empty()) {
    for (const Published& figure : read_published(options.published)) published.push_back(figure);
  }
  Comparisons result = compare_all(read_scores(options, metric), published, metric);
  const std::optional<Ranking> ranking = rank_methods(result.runs.series, metric.higher_is_better);
  if (!ranking && !result.pairs.empty() && by_dataset(result.runs.series).size() > 1)
    result.runs.problems.emplace_back(
        "There are no ranks: they take two or more methods, and two datasets on which all of them "
        "ran.");
  if (!options.diagram.empty()) {
    if (!ranking)
      throw InputError(
          "--diagram needs two or more methods, and two datasets on which all of them ran");
    write_rank_diagram(options.diagram, *ranking, "Ranked by " + metric.column);
  }
  if (options.json || options.format == "json") {
    fmt::print("{}\n", comparison_json(result, ranking));
  } else if (options.format == "csv") {
    fmt::print("{}", render({{pair_figures(result)}}, Format::csv));
  } else {
    fmt::print("{}", render(describe(result, ranking), parse_format(options.format)));
  }
  if (!options.json && options.format == "text") return;
  for (const std::string& problem : result.runs.problems) {
    print_to_stderr("ttest-report: {}\n", on_one_line(problem));
  }
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  skerry::Options options;
  return skerry::run_program(
      {.name = "ttest-report",
       .summary = "Compares the test errors of every two methods on each dataset, and ranks them "
                  "across datasets",
       .flags = {{"RUNS", &options.files, "Run files, ours or another tool's", true},
                 {"--protocol", &options.protocol, "fixed, holdout or cv, for runs that name none"},
                 {"--published", &options.published,
                  "Also compare with this CSV of dataset, method, error [, deviation, runs]"},
                 {"--against", &options.against,
                  "Compare only this method with each other one, with sizes and means"},
                 {"--margin", &options.margin,
                  "The difference that counts as equivalent (default: 1 point, or 0.01 of AUC)"},
                 {"--metric", &options.metric,
                  "error, or any column of numbers, such as auc, weights or seconds"},
                 {"--higher-is-better", &options.higher_is_better,
                  "For a --metric such as accuracy; auc needs no flag"},
                 {"--diagram", &options.diagram, "An SVG file for the critical-difference diagram"},
                 {"--format", &options.format, "text, markdown, latex, csv or json"},
                 {"--json", &options.json, "Short for --format json"}},
       .run = [&] { skerry::report(options); },
       .seed = &options.seed,
       .footer = "A run file needs the columns dataset, method, repeat, fold, train_rows, "
                 "test_rows and test_errors. --seed, --threads and --simd change nothing here."},
      argc, argv);
}
