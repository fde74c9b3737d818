#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "skerry/stats/comparison.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

struct Curve {
  const char* penalty;
  const char* method;
  const char* published;
  /// Weight elimination has a second value that the paper does not give.
  std::string_view w0;
};

constexpr Curve curves[] = {{"Weight decay", "island-de-wd", "DE:WD", ""},
                            {"Weight elimination", "island-de-we", "DE:WE", "w0=1"},
                            {"Weight elimination", "island-de-we", "DE:WE", "w0=10"}};
constexpr double strengths[] = {0.001, 0.01, 0.1, 0.3, 1, 3, 10};

Entry entry_of(const Curve& curve, double mu, const std::string& dataset = "", Splits splits = {}) {
  std::vector<std::string> settings = {fmt::format("mu={}", mu)};
  if (!curve.w0.empty()) settings.emplace_back(curve.w0);
  const std::string variant = fmt::format("{}", fmt::join(settings, ","));
  return {dataset, splits, curve.method, curve.published, settings, variant};
}

/// A row for each dataset that ran with this penalty and strength.
TableRows rows_at(const TableRows& rows, const Curve& curve, double mu) {
  TableRows found;
  std::ranges::copy_if(rows, std::back_inserter(found),
                       [name = entry_of(curve, mu).name()](const TableRow& row) {
                         return row.entry.name() == name;
                       });
  return found;
}

std::string curve_name(const Curve& curve) {
  return curve.w0.empty() ? curve.penalty : fmt::format("{}, {}", curve.penalty, curve.w0);
}

/// How far our mean error lies from the published one on the dataset where that is furthest.
std::optional<double> largest_gap(const TableRows& rows) {
  std::optional<double> largest;
  for (const TableRow& row : rows) {
    if (row.on_stand_in() || !row.published) continue;
    const double gap = std::abs(row.summary(&RunRecord::error_percent).mean - row.published->mean);
    largest = std::max(largest.value_or(0), gap);
  }
  return largest;
}

/// A strong penalty can come near a published error merely by leaving a constant classifier.
bool is_constant(const TableRow& row) {
  return row.summary(&RunRecord::constant).mean > 0.5;
}

/// Where the error passes the published one, on the dataset that the weakest penalty misses most.
std::string crossing(const TableRows& rows, const Curve& curve) {
  const TableRows weakest = rows_at(rows, curve, strengths[0]);
  const auto furthest =
      std::ranges::max_element(weakest, {}, [](const TableRow& row) { return largest_gap({row}); });
  if (furthest == weakest.end() || !largest_gap({*furthest})) return "";
  const auto is_below = [](const TableRow& row) {
    return row.summary(&RunRecord::error_percent).mean < row.published.value_or(Published{}).mean;
  };
  double before = strengths[0];
  for (const double mu : strengths) {
    for (const TableRow& row : rows_at(rows, curve, mu)) {
      if (row.dataset() != furthest->dataset()) continue;
      if (is_below(row) != is_below(*furthest))
        return fmt::format(" On {}, our error passes the published one between μ = {} and {}.",
                           row.dataset(), before, mu);
      before = mu;
    }
  }
  return "";
}

std::string explanation(const TableRows& rows, const Curve& curve) {
  std::map<double, double> by_gap;
  std::vector<double> close;
  for (const double mu : strengths) {
    const TableRows own = rows_at(rows, curve, mu);
    if (std::ranges::any_of(own, is_constant)) continue;
    const std::optional<double> gap = largest_gap(own);
    if (gap) by_gap.emplace(*gap, mu);
    if (gap && *gap <= default_margin) close.push_back(mu);
  }
  if (by_gap.empty()) return curve_name(curve) + " has no runs to set beside the paper.";
  const auto [gap, mu] = *by_gap.begin();
  return fmt::format(
      "{}: μ = {} comes nearest to the paper, with no error over {:.2f} points from the published "
      "one. {}",
      curve_name(curve), mu, gap,
      close.empty() ? fmt::format("No μ brings them all within {} point.", default_margin)
                    : fmt::format("All are within {} point at μ = {}, which would explain it.",
                                  default_margin, fmt::join(close, " or ")));
}

std::string error_text(const TableRow& row) {
  return fmt::format("{:.2f}{}", row.summary(&RunRecord::error_percent).mean,
                     is_constant(row) ? " (constant)" : "");
}

Document errors_by_strength(const TableRows& rows) {
  std::vector<std::string> datasets;
  for (const TableRow& row : rows) add_once(datasets, row.dataset());
  Grid grid{.header = {"penalty", "μ"}, .caption = "Mean test error in percent, against μ"};
  grid.header.insert(grid.header.end(), datasets.begin(), datasets.end());
  grid.header.insert(grid.header.end(),
                     {"largest gap to published", "mean validation cost", "evaluations"});
  const auto add_line = [&](std::vector<std::string> line, const TableRows& own, auto cell) {
    for (const std::string& dataset : datasets) {
      const auto row = std::ranges::find(own, dataset, &TableRow::dataset);
      line.push_back(row == own.end() ? "" : cell(*row));
    }
    grid.rows.push_back(std::move(line));
  };
  Bullets explanations;
  for (const Curve& curve : curves) {
    TableRows ran;
    for (const double mu : strengths) {
      const TableRows own = rows_at(rows, curve, mu);
      if (own.empty()) continue;
      add_line({ran.empty() ? curve_name(curve) : "", fmt::to_string(mu)}, own, error_text);
      const std::optional<double> gap = largest_gap(own);
      const TableRow pooled{.runs = all_runs(own)};
      grid.rows.back().insert(
          grid.rows.back().end(),
          {gap ? fmt::format("{:.2f}", *gap) : "",
           fmt::format("{:.2f}", pooled.summary(&RunRecord::validation_cost).mean),
           fmt::format("{:.0f}", pooled.summary(&RunRecord::evaluations).mean)});
      ran.insert(ran.end(), own.begin(), own.end());
    }
    if (ran.empty()) continue;
    add_line({curve_name(curve) + ", published", ""}, ran,
             [](const TableRow& row) { return row.on_stand_in() ? "" : row.quote("error", 2); });
    grid.rows.back().resize(grid.header.size());
    explanations.items.push_back(explanation(rows, curve) + crossing(rows, curve));
  }
  std::vector<std::string> compared;
  for (const TableRow& row : rows) {
    if (!row.on_stand_in()) add_once(compared, row.dataset());
  }
  const std::vector<RunRecord> runs = all_runs(rows);
  const std::string note = fmt::format(
      "Each error is the mean of {} runs, and {} of all {} stopped at a cap. The gap is taken over "
      "{}, and the last two columns over all datasets. A μ that leaves mostly constant classifiers "
      "explains nothing, since the published errors vary from run to run.",
      rows.at(0).runs.size(), std::ranges::count_if(runs, &RunRecord::capped), runs.size(),
      compared.empty() ? "no dataset" : fmt::format("{}", fmt::join(compared, ", ")));
  return {{explanations, grid, Paragraph{note}}};
}

}  // namespace

std::vector<Panel> penalty_panels(const TableRows& rows) {
  std::map<std::pair<std::string, std::string>, Panel> panels;
  for (const Curve& curve : curves) {
    const std::string name = curve.w0.empty() ? "ours" : fmt::format("ours, {}", curve.w0);
    for (const double mu : strengths) {
      for (const TableRow& row : rows_at(rows, curve, mu)) {
        Panel& panel = panels[{row.dataset(), curve.penalty}];
        if (panel.series.empty()) {
          panel = {fmt::format("{} on {}", curve.penalty, row.dataset()), "μ", "test error %"};
          panel.log_x = true;
          if (row.published && !row.on_stand_in()) {
            const double level = row.published->mean;
            panel.series.push_back(
                {"published",
                 {{*std::begin(strengths), level}, {*std::rbegin(strengths), level}},
                 PlotStyle::dashes,
                 0});
          }
        }
        if (panel.series.empty() || panel.series.back().name != name)
          panel.series.push_back({name, {}, PlotStyle::error_bars});
        const Summary error = row.summary(&RunRecord::error_percent);
        panel.series.back().points.push_back({mu, error.mean, error.deviation});
      }
    }
  }
  std::vector<Panel> ordered;
  ordered.reserve(panels.size());
  for (auto& [key, panel] : panels) ordered.push_back(std::move(panel));
  return ordered;
}

TableSpec table_penalties() {
  TableSpec table{
      .name = "table-penalties",
      .title = "Error against the strength of the penalties (Zarth and Ludermir, Table III)",
      .introduction =
          "The paper gives neither μ nor w0. This table asks which values would explain its "
          "figures. The answer is read off the test errors, so it sets no default and confirms no "
          "claim. A strong penalty keeps the islands growing for minutes, so here they stop at 8 "
          "neurons.",
      .details = errors_by_strength,
      .has_main_grid = false,
      .defaults = {"max-hidden=8"}};
  for (const auto& [dataset, splits] : island_de_datasets(Splits::quarters)) {
    for (const Curve& curve : curves) {
      for (const double mu : strengths)
        table.entries.push_back(entry_of(curve, mu, dataset, splits));
    }
  }
  return table;
}

}  // namespace skerry
