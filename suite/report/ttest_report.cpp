#include <fmt/format.h>

#include <algorithm>
#include <map>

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
  // These two are empty unless the user gave them.
  std::string margin;
  std::string metric;
  bool higher_is_better = false;
  std::string diagram;
  std::string format = "text";
  bool json = false;
  std::uint64_t seed = 1;
};

std::vector<RunFile> read_files(const Options& options) {
  const Metric asked = metric_named(options.metric);
  std::vector<RunFile> files;
  for (const std::string& path : options.files) {
    files.push_back(read_runs(path, asked.is_error() ? "" : asked.column));
    if (files.back().runs.empty()) throw InputError("{}: holds no runs", path);
  }
  return files;
}

/// Regression if any run is one. Runs of both kinds need the user to say what is compared.
TaskKind task_of(std::span<const RunFile> files, const Options& options) {
  std::map<TaskKind, std::string> places;
  for (std::size_t at = 0; at < files.size(); ++at) {
    for (std::size_t run = 0; run < files[at].runs.size(); ++run) {
      std::string& place = places[files[at].runs[run].task];
      if (place.empty()) place = fmt::format("{}:{}", options.files[at], files[at].lines[run]);
    }
  }
  if (places.size() > 1 && options.metric.empty()) {
    throw InputError(
        "{} is a classification and {} a regression, and their errors cannot be compared; give "
        "each kind's files apart, or pick a kind from a file of both with --metric error or "
        "--metric rmse",
        places[TaskKind::classification], places[TaskKind::regression]);
  }
  return places.contains(TaskKind::regression) ? TaskKind::regression : TaskKind::classification;
}

std::vector<Score> read_scores(std::span<const RunFile> files, const Options& options,
                               const Metric& metric) {
  std::vector<Score> scores;
  for (std::size_t at = 0; at < files.size(); ++at) {
    const std::string& path = options.files[at];
    std::vector<Score> found = scores_of(files[at], metric);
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

Metric read_metric(const Options& options, TaskKind task) {
  Metric metric = metric_named(options.metric, task);
  metric.higher_is_better |= options.higher_is_better;
  if (!metric.is_error() && !options.published.empty())
    throw InputError("--published holds errors, so it cannot go with --metric {}", metric.column);
  if (options.margin.empty()) return metric;
  std::string_view number = options.margin;
  // For a figure that is a percentage itself, 5% could mean points or a share.
  metric.relative_margin = number.ends_with('%') && !metric.is_percent();
  if (metric.relative_margin) number.remove_suffix(1);
  metric.margin = parse_number<double>(number).value_or(0) / (metric.relative_margin ? 100 : 1);
  if (metric.margin <= 0 || (metric.is_percent() && metric.margin > 100)) {
    throw InputError(
        "--margin must be above 0, and for a percentage a plain number up to 100, not {}",
        options.margin);
  }
  return metric;
}

void report_against(const Options& options) {
  if (options.json || options.format == "json" || options.format == "csv" ||
      !options.published.empty() || !options.protocol.empty() || !options.margin.empty() ||
      (!options.metric.empty() && options.metric != "error") || options.higher_is_better ||
      !options.diagram.empty()) {
    throw InputError("--against takes no other flag but --format text, markdown or latex");
  }
  const std::vector<RunRecord> runs = read_all(options.files);
  if (std::ranges::any_of(runs, &RunRecord::is_regression))
    throw InputError("--against compares classifiers; leave it out for a regression's runs");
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
  std::vector<std::string> inputs = options.files;
  inputs.push_back(options.published);
  check_output(options.diagram, inputs);
  if (!options.against.empty()) return report_against(options);
  const std::vector<RunFile> files = read_files(options);
  const Metric metric = read_metric(options, task_of(files, options));
  std::vector<PublishedError> published;
  if (!options.published.empty()) {
    for (const Published& figure : read_published(options.published)) published.push_back(figure);
  }
  Comparisons result = compare_all(read_scores(files, options, metric), published, metric);
  const std::optional<Ranking> ranking = rank_methods(result.runs.series, metric);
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
                  "The difference that counts as equivalent, or a share such as 5% (default: 1 "
                  "point, 0.01 of AUC or R², or 2% of RMSE or MAE)"},
                 {"--metric", &options.metric,
                  "Any column of numbers, such as auc, mae, r2, weights or seconds (default: "
                  "error, or rmse for a regression)"},
                 {"--higher-is-better", &options.higher_is_better,
                  "For a --metric such as accuracy; auc and r2 need no flag"},
                 {"--diagram", &options.diagram, "An SVG file for the critical-difference diagram"},
                 {"--format", &options.format, "text, markdown, latex, csv or json"},
                 {"--json", &options.json, "Short for --format json"}},
       .run = [&] { skerry::report(options); },
       .seed = &options.seed,
       .footer = "A run file needs the columns dataset, method, repeat, fold, train_rows, "
                 "test_rows, and test_errors or for a regression rmse. --seed, --threads and "
                 "--simd change nothing here."},
      argc, argv);
}
