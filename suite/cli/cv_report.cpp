#include "cli/cv_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "harness/comparison_document.hpp"
#include "harness/convergence.hpp"
#include "harness/rank_diagram.hpp"
#include "harness/ranking_document.hpp"
#include "harness/regression_table.hpp"
#include "harness/sweep.hpp"
#include "harness/table_plots.hpp"
#include "skerry/base/files.hpp"
#include "skerry/study/scores.hpp"

namespace skerry {
namespace {

/// A sweep with more cells than this shows only its best, and tests only those against each other.
constexpr std::size_t most_cells_shown = 8;
/// With several datasets, more pairs than this are left to the CSV files.
constexpr std::size_t most_pairs_shown = 60;

std::string plot_of(std::string setting) {
  std::ranges::replace_if(
      setting, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return "setting-" + setting + ".svg";
}

/// A row for each distinct cell, under the name that a comparison gives it.
TableRows table_rows(StudyRuns runs) {
  std::set<std::array<std::string, 3>> seen;
  std::erase_if(runs, [&](const std::vector<RunRecord>& own) {
    return !seen.insert({own[0].dataset, own[0].method, own[0].settings}).second;
  });
  std::vector<Score> first_runs;
  for (const std::vector<RunRecord>& own : runs) first_runs.push_back(score_of(own[0]));
  TableRows rows;
  for (const Series& series : group_scores(first_runs).series)
    rows.push_back(
        {{.dataset = series.dataset, .method = series.name}, std::move(runs[rows.size()])});
  return rows;
}

/// The runs under their rows' names, which may say more than the rows at hand would need.
std::vector<RunRecord> named_runs(const TableRows& rows) {
  std::vector<RunRecord> runs;
  for (const TableRow& row : rows) {
    for (const RunRecord& run : row.runs) runs.emplace_back(run).method = row.entry.method;
  }
  return runs;
}

std::string introduction(std::size_t candidates) {
  if (candidates == 0) return "Every method had the same splits.";
  return fmt::format(
      "These are the best of {} cells, which all had the same splits; table.csv has them all. They "
      "were picked by these same figures, which flatters them, so Holm's correction counts all "
      "pairs of cells.",
      candidates);
}

Document describe_tests(const Comparisons& comparisons, const std::optional<Ranking>& ranking) {
  Document document;
  const Metric& metric = comparisons.metric;
  if (comparisons.runs.series.empty())
    return document.add(Paragraph{fmt::format("No run has a figure for {}.", metric.column)});
  // The main table has these two already.
  if (!metric.is_error() && metric.column != "rmse") document.append(describe_series(comparisons));
  if (ranking && comparisons.pairs.size() > most_pairs_shown) {
    document.add(Paragraph{
        fmt::format("With --out, comparison.csv has the tests of all {} pairs on single datasets.",
                    comparisons.pairs.size())});
  } else if (!comparisons.pairs.empty()) {
    document.append(describe_pairs(comparisons));
  }
  if (!ranking) return document;
  return document.add(Heading{"Across the datasets", 2}).append(describe_ranks(*ranking, metric));
}

}  // namespace

std::vector<std::string> report_files(const std::vector<std::string>& settings) {
  std::vector<std::string> files = {"table.csv",       "comparison.csv", "ranks.csv", "report.tex",
                                    "report.md",       "spread.svg",     "size.svg",  "ranks.svg",
                                    "convergence.svg", "targets.svg"};
  std::ranges::transform(settings, std::back_inserter(files), plot_of);
  return files;
}

void report_study(StudyRuns runs, const Bullets& splits, const Metric& metric,
                  const StudyOptions& study) {
  const TableRows all = table_rows(std::move(runs));
  const Sweep sweep(all, metric);
  const bool abridged = !sweep.settings().empty() && sweep.cells() > most_cells_shown;
  const std::size_t candidates = abridged ? sweep.cells() : 0;
  const TableRows best = abridged ? sweep.best_rows() : TableRows();
  const TableRows& rows = abridged ? best : all;
  const std::vector<RunRecord> shown = named_runs(rows);
  const Comparisons comparisons = compare_all(scores_of(shown, metric), {}, metric, candidates);
  auto ranking = rank_methods(comparisons.runs.series, metric, candidates);
  // Cells that were picked for ranking alike cannot say whether all do.
  if (ranking && abridged) ranking->friedman_p = friedman_p(sweep.ranks());

  const std::filesystem::path folder = study.out;
  const std::vector<Provenance> made_by = makers_of(study);
  const std::string note = picture_note(made_by);
  Document document{{Heading{"Cross-validation"}}};
  document
      .append(describe_table(
          {.title = "The errors and sizes", .introduction = introduction(candidates)}, rows))
      .add(splits)
      .add(Paragraph{is_regression(rows) ? regression_legend : table_legend})
      .append(describe_tests(comparisons, ranking));
  if (!sweep.settings().empty())
    document.add(Heading{"The settings' effects", 2}).append(sweep.effects());
  if (abridged) document.append(unlike_budgets(all));
  // The figures are printed before any plot is drawn, which needs gnuplot.
  Document plain = Document(document).append(describe_convergence(rows, "", note));
  fmt::print("{}", render(plain, Format::text));
  if (folder.empty()) return;

  const auto write_csv = [&](const char* name, const Grid& grid) {
    write_file(folder / name, render({{grid}}, Format::csv));
  };
  Grid figures = table_figures(all, made_by);
  sweep.add_columns(figures);
  write_csv("table.csv", figures);
  write_csv("comparison.csv", pair_figures(comparisons));
  if (ranking) write_csv("ranks.csv", ranked_pair_figures(*ranking));

  Document closing{{describe_makers(made_by, study.seed), describe_settings(rows)}};
  write_file(folder / "report.tex", render(plain.append(closing), Format::latex));
  const auto draw = [&](const Figure& figure, const std::vector<Panel>& panels) {
    write_svg(folder / figure.file, panels, 2, note);
    closing.add(figure);
  };
  if (ranking) {
    write_rank_diagram(
        folder / "ranks.svg", *ranking,
        fmt::format("Ranked by {}{}. {}", metric.column,
                    abridged ? fmt::format(", the best of {} cells", candidates) : "", note));
    document.add(Figure{"ranks.svg", "The critical-difference diagram"});
  }
  draw({"spread.svg", "The spread of test error"}, spread_panels(rows));
  draw({"size.svg", "Error against network size"}, size_panels(shown));
  for (const std::string& setting : sweep.settings())
    draw({plot_of(setting), "The effect of " + setting}, sweep.panels(setting));
  document.append(describe_convergence(rows, folder, note)).append(closing);
  write_file(folder / "report.md", render(document, Format::markdown));
}

}  // namespace skerry
