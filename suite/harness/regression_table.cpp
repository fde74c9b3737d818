#include "harness/regression_table.hpp"

#include <fmt/format.h>

#include "harness/comparison_document.hpp"

namespace skerry {
namespace {

/// Over the runs that have the figure.
Summary summary_of(const TableRow& row, const std::string& column) {
  return row.series({column}).values();
}

std::string cell_text(double figure, bool known) {
  return known ? fmt::format("{:.6g}", figure) : "";
}

}  // namespace

Grid regression_grid(const TableRows& rows) {
  Grid grid{{"dataset", "method", "runs", "RMSE", "baseline RMSE", "MAE", "baseline MAE", "R²",
             "hidden", "weights", "evaluations"}};
  for (const TableRow& row : rows) {
    const auto mean = [&](const std::string& column) {
      const Summary summary = summary_of(row, column);
      return summary.count == 0 ? ""
                                : figure_text(summary.mean, decimals_of({column}, summary.mean));
    };
    const Summary rmse = summary_of(row, "rmse");
    grid.rows.push_back({row.dataset(), row.entry.label(), fmt::to_string(row.runs.size()),
                         mean_and_deviation(rmse, decimals_of({"rmse"}, rmse.mean)),
                         mean("baseline_rmse"), mean("mae"), mean("baseline_mae"), mean("r2"),
                         figure_text(row.summary(&RunRecord::hidden).mean, 2),
                         figure_text(row.summary(&RunRecord::weights).mean, 0),
                         figure_text(row.summary(&RunRecord::evaluations).mean, 0)});
  }
  return grid;
}

Grid regression_figures(const TableRows& rows, std::span<const Provenance> made_by) {
  const std::vector<std::string> means = {
      "mae",    "r2",      "baseline_rmse", "baseline_mae",  "inputs",
      "hidden", "weights", "evaluations",   "training_cost", "seconds"};
  Grid grid{{"dataset", "method", "runs", "rmse_mean", "rmse_deviation"}};
  grid.header.insert(grid.header.end(), means.begin(), means.end());
  grid.header.emplace_back("commit");
  for (const TableRow& row : rows) {
    const Summary rmse = summary_of(row, "rmse");
    grid.rows.push_back({row.dataset(), row.entry.name(), fmt::to_string(row.runs.size()),
                         cell_text(rmse.mean, rmse.count > 0),
                         cell_text(rmse.deviation, rmse.count > 1)});
    for (const std::string& column : means) {
      const Summary summary = summary_of(row, column);
      grid.rows.back().push_back(cell_text(summary.mean, summary.count > 0));
    }
    grid.rows.back().push_back(commits_of(made_by));
  }
  return grid;
}

}  // namespace skerry
