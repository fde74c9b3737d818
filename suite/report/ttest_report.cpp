#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "harness/comparison_document.hpp"
#include "harness/published.hpp"
#include "program/program.hpp"
#include "program/standard_error.hpp"
#include "report/rivals.hpp"
#include "skerry/base/error.hpp"
#include "skerry/study/run_file.hpp"
#include "skerry/study/scores.hpp"

namespace skerry {
namespace {

using Json = nlohmann::ordered_json;

struct Options {
  std::vector<std::string> files;
  std::string protocol;
  std::string published;
  std::string against;
  double margin = default_margin;
  std::string format = "text";
  bool json = false;
  std::uint64_t seed = 1;
};

std::vector<Score> read_scores(const Options& options) {
  std::vector<Score> scores;
  for (const std::string& path : options.files) {
    const RunFile file = read_runs(path);
    if (file.runs.empty()) throw InputError("{}: holds no runs", path);
    for (Score& score : scores_of(file)) {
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

Json to_json(const Comparison& pair, double margin) {
  const TTest& test = pair.test;
  const bool known = test.defined();
  return {{"dataset", pair.dataset},
          {"a", pair.a},
          {"b", pair.b},
          {"test", test.name},
          {"overlap", test.overlap},
          {"difference", test.difference ? Json(*test.difference) : Json()},
          {"interval", known ? Json(test.interval()) : Json()},
          {"t", known ? Json(test.t()) : Json()},
          {"df", known ? Json(test.df) : Json()},
          {"p", known ? Json(test.p()) : Json()},
          {"p_holm", known ? Json(pair.p_holm) : Json()},
          {"p_equivalence", known ? Json(test.equivalence_p(margin)) : Json()},
          {"verdict", pair.verdict(margin)}};
}

Json to_json(const Comparisons& result) {
  Json json = {{"margin", result.margin},
               {"methods", Json::array()},
               {"comparisons", Json::array()},
               {"problems", result.runs.problems}};
  for (const Series& series : result.runs.series) {
    const Summary error = series.error_percent();
    json["methods"].push_back({{"dataset", series.dataset},
                               {"name", series.name},
                               {"settings", series.settings},
                               {"protocol", series.protocol},
                               {"runs", error.count},
                               {"mean", error.count > 0 ? Json(error.mean) : Json()},
                               {"deviation", error.count > 1 ? Json(error.deviation) : Json()}});
  }
  for (const Comparison& pair : result.pairs) {
    json["comparisons"].push_back(to_json(pair, result.margin));
  }
  return json;
}

void report_against(const Options& options) {
  if (options.json || options.format == "json" || options.format == "csv" ||
      !options.published.empty() || !options.protocol.empty() || options.margin != default_margin) {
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
  if (options.margin <= 0 || options.margin > 100) {
    throw InputError("--margin must be above 0 and at most 100, not {}", options.margin);
  }
  if (!options.against.empty()) return report_against(options);
  std::vector<PublishedError> published;
  if (!options.published.empty()) {
    for (const Published& figure : read_published(options.published)) published.push_back(figure);
  }
  const Comparisons result = compare_all(read_scores(options), published, options.margin);
  if (options.json || options.format == "json") {
    fmt::print("{}\n", to_json(result).dump(2, ' ', false, Json::error_handler_t::replace));
  } else if (options.format == "csv") {
    fmt::print("{}", render({{pair_figures(result)}}, Format::csv));
  } else {
    fmt::print("{}", render(describe(result), parse_format(options.format)));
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
       .summary = "Compares the test errors of every two methods on each dataset",
       .flags = {{"RUNS", &options.files, "Run files, ours or another tool's", true},
                 {"--protocol", &options.protocol, "fixed, holdout or cv, for runs that name none"},
                 {"--published", &options.published,
                  "Also compare with this CSV of dataset, method, error [, deviation, runs]"},
                 {"--against", &options.against,
                  "Compare only this method with each other one, with sizes and means"},
                 {"--margin", &options.margin, "Points of error that count as equivalent"},
                 {"--format", &options.format, "text, markdown, latex, csv or json"},
                 {"--json", &options.json, "Short for --format json"}},
       .run = [&] { skerry::report(options); },
       .seed = &options.seed,
       .footer = "A run file needs the columns dataset, method, repeat, fold, train_rows, "
                 "test_rows and test_errors. --seed, --threads and --simd change nothing here."},
      argc, argv);
}
