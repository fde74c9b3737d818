#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/number.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "cli/method_flags.hpp"
#include "harness/comparison_document.hpp"
#include "harness/outputs.hpp"
#include "harness/table.hpp"
#include "harness/table_plots.hpp"
#include "program/studies.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/study/scores.hpp"

namespace skerry {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t usual_folds = 10;

struct Options {
  std::vector<std::string> data;
  std::vector<std::string> methods;
  /// Unset unless the user gave it.
  std::string folds;
  std::uint64_t repeats = 3;
  StudyOptions study;
  TableFlags table;
  MethodFlags training;
};

/// The cells of one dataset, which they still lack.
std::vector<Cell> configure_methods(const Options& options) {
  const auto folds = options.folds.empty() ? usual_folds : parse_number<std::size_t>(options.folds);
  if (!folds) throw InputError("--folds takes a whole number, not '{}'", options.folds);
  std::vector<Method> methods;
  for (const std::string& name : options.methods) methods.push_back(find_method(name));
  if (methods.empty()) methods.push_back(find_method(default_method));
  const auto grid = settings_grid(methods, options.training.set);
  std::vector<Cell> cells;
  for (std::size_t at = 0; at < methods.size(); ++at) {
    for (const auto& assignments : grid[at]) {
      cells.push_back({nullptr, methods[at], options.training.configure(methods[at], assignments),
                       Protocol::cv(options.repeats, *folds)});
    }
  }
  return cells;
}

/// The file's stem, or its whole path if another file shares that.
std::string dataset_name(const fs::path& path, const std::vector<std::string>& all) {
  if (path == "-") return "stdin";
  const auto namesake = [&](const fs::path& other) { return other.stem() == path.stem(); };
  return printable((std::ranges::count_if(all, namesake) > 1 ? path : path.stem()).string(),
                   SIZE_MAX);
}

std::vector<Cell> plan(const Options& options) {
  const std::vector<Cell> configured = configure_methods(options);
  std::vector<Cell> cells;
  for (const std::string& path : options.data) {
    Table table = options.table.read(path).table;
    if (is_reporting_rank()) {
      print_notes(path, table.source.notes);
      for (const std::string& warning : table.source.warnings)
        print_notes(path, {{"warning: " + warning}});
    }
    const bool few_groups =
        options.folds.empty() && !table.groups.empty() && most_folds(table) < usual_folds;
    const auto dataset = name_dataset(dataset_name(path, options.data), std::move(table));
    for (const Cell& cell : configured) {
      cells.emplace_back(cell).dataset = dataset;
      if (few_groups) cells.back().protocol.folds = most_folds(dataset->table);
    }
  }
  return cells;
}

/// A row for each series, under the name that the comparison gives it.
TableRows table_rows(const Comparisons& comparisons, const StudyRuns& runs) {
  TableRows rows;
  for (const Series& series : comparisons.runs.series) {
    const auto cell = std::ranges::find_if(runs, [&](const std::vector<RunRecord>& own) {
      return own[0].dataset == series.dataset && own[0].method == series.method &&
             own[0].settings == series.settings;
    });
    rows.push_back({{.dataset = series.dataset, .method = series.name}, *cell});
    for (RunRecord& run : rows.back().runs) run.method = series.name;
  }
  return rows;
}

Bullets describe_splits(const std::vector<Cell>& cells) {
  Bullets splits;
  for (const Cell& cell : cells) {
    const Table& table = cell.dataset->table;
    add_once(
        splits.items,
        fmt::format(
            "Split of {}: {}.{}", cell.dataset->name, table.split_reason,
            table.groups.ordered
                ? " Each fold tests a stretch of the later half, and trains on the rows before it."
                : ""));
  }
  return splits;
}

void report(const StudyRuns& runs, const Bullets& splits, const Options& options) {
  std::vector<RunRecord> all;
  for (const auto& cell : runs) all.insert(all.end(), cell.begin(), cell.end());
  const Comparisons comparisons = compare_all(scores_of(all));
  const TableRows rows = table_rows(comparisons, runs);
  Document document{{Heading{"Cross-validation"}}, "cv"};
  document
      .append(describe_table({.title = "The cross-validated errors and sizes",
                              .introduction = "Every method had the same folds."},
                             rows))
      .add(splits)
      .add(Paragraph{table_legend});
  if (!comparisons.pairs.empty()) document.append(describe_pairs(comparisons));
  fmt::print("{}", render(document, Format::text));
  const fs::path folder = options.study.out;
  if (folder.empty()) return;

  const std::vector<Provenance> made_by = makers_of(options.study);
  document.add(describe_makers(made_by, options.study.seed)).add(describe_settings(rows));
  write_file(folder / "table.csv", render({{table_figures(rows, made_by)}}, Format::csv));
  write_file(folder / "comparison.csv", render({{pair_figures(comparisons)}}, Format::csv));
  write_file(folder / "report.tex", render(document, Format::latex));
  document.add(Figure{"spread.svg", "The spread of test error"})
      .add(Figure{"size.svg", "Error against network size"});
  write_file(folder / "report.md", render(document, Format::markdown));
  write_svg(folder / "spread.svg", spread_panels(rows), 2);
  write_svg(folder / "size.svg", size_panels(all_runs(rows)), 2);
}

void run(const Options& options) {
  check_study_outputs(
      options.study,
      {"table.csv", "comparison.csv", "report.tex", "report.md", "spread.svg", "size.svg"},
      options.data);
  std::vector<Cell> cells = plan(options);
  const Bullets splits = describe_splits(cells);
  const StudyRuns runs = conduct_study("cv", std::move(cells), options.study);
  if (is_reporting_rank()) report(runs, splits, options);
}

}  // namespace

Command cv_command() {
  const auto options = std::make_shared<Options>();
  Command command{
      .name = "cv",
      .summary = "Compares methods and settings on the same folds",
      .flags = {{"DATA", &options->data, "CSV, TSV or .dt files, or - for standard input", true},
                {"--method", &options->methods,
                 fmt::format("A method (default: {})", default_method)},
                {"--folds", &options->folds,
                 "Folds in each repeat (default: 10, or as many as there are groups)"},
                {"--repeats", &options->repeats, "Times that the folds are drawn"}},
      .run = [options] { run(*options); },
      .seed = &options->study.seed};
  std::ranges::copy(study_flags(options->study), std::back_inserter(command.flags));
  options->training.add_to(command, "[method:]name=a,b,... Every combination is run");
  options->table.add_to(command);
  return command;
}

}  // namespace skerry
