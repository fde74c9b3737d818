#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "base/number.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/cv_report.hpp"
#include "cli/data_flags.hpp"
#include "cli/method_flags.hpp"
#include "harness/outputs.hpp"
#include "skerry/base/error.hpp"
#include "skerry/model/fit.hpp"
#include "study/folder.hpp"

namespace skerry {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t usual_folds = 10;
constexpr std::size_t usual_repeats = 3;
constexpr double usual_test_share = 0.25;

struct Options {
  std::vector<std::string> data;
  std::vector<std::string> methods;
  // These five are empty unless the user gave them.
  std::string metric;
  std::string protocol;
  std::string folds;
  std::string repeats;
  std::string test_share;
  StudyOptions study;
  TableFlags table;
  MethodFlags training;
};

template <class Number>
Number read_number(std::string_view flag, const std::string& text, Number usual) {
  const std::optional<Number> number = text.empty() ? usual : parse_number<Number>(text);
  if (number) return *number;
  throw InputError("{} takes a {}number, not '{}'", flag,
                   std::is_integral_v<Number> ? "whole " : "", text);
}

/// A file that has a split of its own keeps it, unless the user asks for another protocol.
Protocol protocol_for(const Options& options, bool has_split) {
  const std::string kind = !options.protocol.empty() ? options.protocol
                           : has_split               ? "fixed"
                                                     : "cv";
  const std::size_t folds = read_number("--folds", options.folds, usual_folds);
  const std::size_t repeats =
      read_number("--repeats", options.repeats, usual_repeats * (kind == "cv" ? 1 : usual_folds));
  if (!options.folds.empty() && !options.protocol.empty() && kind != "cv")
    throw InputError("--folds goes with --protocol cv, not {}", kind);
  if (!options.test_share.empty() && kind != "holdout")
    throw InputError("--test-share goes with --protocol holdout");
  if (kind == "cv") return Protocol::cv(repeats, folds);
  if (kind == "fixed") return Protocol::fixed(repeats);
  if (kind != "holdout")
    throw InputError("--protocol must be cv, holdout or fixed, not '{}'", kind);
  return Protocol::holdout(repeats,
                           read_number("--test-share", options.test_share, usual_test_share));
}

/// An error rate and an RMSE cannot be ranked together, so a study has tables of one kind.
void check_same_task(const NamedDataset& first, const NamedDataset& other) {
  if (first.table.task() == other.table.task()) return;
  const bool first_regresses = first.table.task() == TaskKind::regression;
  throw InputError(
      "{} has classes to predict and {} has a number, and their errors cannot be compared; run cv "
      "once for each kind, or read all files alike with --task",
      (first_regresses ? other : first).name, (first_regresses ? first : other).name);
}

Metric read_metric(const Options& options, TaskKind task) {
  Metric metric = metric_named(options.metric, task);
  std::vector<std::string> columns = figure_columns(task);
  if (task == TaskKind::classification) columns.insert(columns.begin(), "error");
  if (std::ranges::count(columns, metric.column) > 0) return metric;
  throw InputError("--metric '{}' is no figure of a {}, whose default is {}; choose one of {}",
                   options.metric, task_names.at(static_cast<std::size_t>(task)),
                   metric_named("", task).column, fmt::join(columns, ", "));
}

/// The file's stem, or its whole path if another file shares that.
std::string dataset_name(const fs::path& path, const std::vector<std::string>& all) {
  if (path == "-") return "stdin";
  const auto namesake = [&](const fs::path& other) { return other.stem() == path.stem(); };
  return printable((std::ranges::count_if(all, namesake) > 1 ? path : path.stem()).string(),
                   SIZE_MAX);
}

/// A name such as `cancer1` stands for one split, so other splits of its rows must not bear it. A
/// study that holds such runs already carries on under their name.
std::string resplit_name(const std::string& name, const StudyOptions& study) {
  bool begun = false;
  if (study.resume) {
    read_finished_runs(study.out, [&](const RunRecord& run, std::size_t /*line*/) {
      begun = begun || (run.dataset == name && run.protocol != "fixed");
    });
  }
  return begun ? name : name + "-resplit";
}

std::string describe_split(const NamedDataset& dataset, const Protocol& protocol) {
  const Table& table = dataset.table;
  if (protocol.kind == Protocol::Kind::fixed)
    return fmt::format("Split of {}: the file's own, in every run.", dataset.name);
  const bool forward = table.groups.ordered && protocol.kind == Protocol::Kind::cv;
  return fmt::format(
      "Split of {}: {}.{}", dataset.name, table.split_reason,
      forward ? " Each fold tests a stretch of the later half, and trains on the rows before it."
              : "");
}

/// Adds the cells of one file, and returns a sentence on its split.
std::string add_cells(std::vector<Cell>& cells, std::span<const MethodChoice> choices,
                      const std::string& path, const Options& options) {
  Protocol protocol = protocol_for(options, is_proben1(path));
  const bool fixed = protocol.kind == Protocol::Kind::fixed;
  auto [table, split] = options.table.read(path);
  if (fixed && !options.folds.empty())
    table.source.warnings.emplace_back(
        "it keeps its own split; --protocol cv cuts it into --folds");
  if (is_reporting_rank()) {
    print_notes(path, table.source.notes);
    for (const std::string& warning : table.source.warnings)
      print_notes(path, {{"warning: " + warning}});
  }
  if (options.folds.empty() && !table.groups.empty())
    protocol.folds =
        std::min(protocol.folds, protocol.kind == Protocol::Kind::cv ? most_folds(table) : 1);
  std::string name = dataset_name(path, options.data);
  if (split && !fixed) name = resplit_name(name, options.study);
  const auto dataset =
      name_dataset(name, std::move(table), fixed ? std::move(split) : std::nullopt);
  if (!cells.empty()) check_same_task(*cells.front().dataset, *dataset);
  for (const MethodChoice& choice : choices)
    cells.push_back({dataset, choice.method, choice.settings, protocol});
  return describe_split(*dataset, protocol);
}

void run(const Options& options) {
  std::vector<Cell> cells;
  Bullets splits;
  {
    const std::vector<MethodChoice> choices = options.training.choose(options.methods);
    std::vector<std::string> settings;
    for (const MethodChoice& choice : choices) {
      for (const Setting& setting : choice.settings.all()) add_once(settings, setting.name);
    }
    check_study_outputs(options.study, report_files(settings), options.data);
    for (const std::string& path : options.data)
      add_once(splits.items, add_cells(cells, choices, path, options));
  }
  const Metric metric = read_metric(options, cells.front().dataset->table.task());
  StudyRuns runs = conduct_study("cv", std::move(cells), options.study);
  if (is_reporting_rank()) report_study(std::move(runs), splits, metric, options.study);
}

}  // namespace

Command cv_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "cv",
      .summary = "Compares methods and settings on the same folds",
      .flags =
          {{"DATA", &options->data, "CSV, TSV or .dt files, or - for standard input", true},
           {"--method", &options->methods, fmt::format("A method (default: {})", default_method)},
           {"--protocol", &options->protocol,
            "cv, holdout or fixed (default: fixed for a .dt file, and otherwise cv)"},
           {"--folds", &options->folds,
            "Folds in each repeat of cv (default: 10, or as many as there are groups)"},
           {"--test-share", &options->test_share,
            "Share of rows that holdout tests (default: 0.25)"},
           {"--repeats", &options->repeats,
            "Times that the folds are drawn (default: 3), or the runs of another protocol (30)"},
           {"--metric", &options->metric,
            "What is tested and ranked: error (default), balanced-error or auc; for a regression "
            "rmse (default), mae or r2; or training-cost, size, time, or another column of "
            "runs.csv"}},
      .run = [options] { run(*options); },
      .seed = &options->study.seed};
  std::ranges::copy(study_flags(options->study), std::back_inserter(command.flags));
  options->training.add_to(command, "[method:]name=a,b,... Every combination is run");
  options->table.add_to(command);
  return command;
}

}  // namespace skerry
