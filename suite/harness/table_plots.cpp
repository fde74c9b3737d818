#include "harness/table_plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "harness/table_data.hpp"
#include "skerry/methods/registry.hpp"
#include "study/run.hpp"

namespace skerry {
namespace {

constexpr std::size_t black = 0;
constexpr std::size_t grey = 1;
constexpr std::size_t blue = 2;
constexpr std::size_t red = 3;

/// The index of the item whose `name` is `wanted`, which is added if there is none.
template <class Item>
std::size_t place(std::vector<Item>& items, std::string Item::*name, const std::string& wanted) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(items, wanted, name) - items.begin());
  if (index == items.size()) items.emplace_back().*name = wanted;
  return index;
}

Trace retrain(const RunRecord& run) {
  const Method& method = find_method(run.method);
  const Protocol protocol = run.protocol == "cv"
                                ? Protocol::cv(run.repeat + 1, run.folds)
                                : Protocol::holdout(run.repeat + 1, run.test_share);
  const Cell cell{load_bundled(run.dataset), method, method.configure(split_settings(run.settings)),
                  protocol};
  return run_once(cell, {run.seed, run.repeat, run.fold}).trained.trace;
}

Panel cost_panel(const Trace& trace, double TracePoint::*cost, std::string title) {
  Panel panel{.title = std::move(title), .x_label = "generation", .y_label = "cost"};
  const auto [lowest, highest] = std::ranges::minmax(trace.points, {}, cost);
  for (const TracePoint& point : trace.points) {
    const std::size_t island =
        place(panel.series, &PlotSeries::name, fmt::format("{} hidden", point.hidden));
    panel.series[island].points.push_back({static_cast<double>(point.step), point.*cost});
  }
  // A new island starts far above the rest, and on a linear axis would flatten their lines.
  panel.log_y = lowest.*cost > 0;
  const double floor = 0.95 * lowest.*cost;
  PlotSeries migrations{.name = "migration", .style = PlotStyle::cloud, .colour = black};
  for (const std::size_t step : trace.migrations) {
    migrations.points.push_back({static_cast<double>(step), floor});
  }
  panel.series.push_back(migrations);
  for (const std::size_t step : trace.growths) {
    const auto x = static_cast<double>(step);
    panel.series.push_back({step == trace.growths.front() ? "growth" : "",
                            {{x, floor}, {x, highest.*cost}},
                            PlotStyle::dashes,
                            grey});
  }
  return panel;
}

Trace first_generations(Trace trace, std::size_t count) {
  const auto later = [&](std::size_t step) { return step > count; };
  std::erase_if(trace.points, [&](const TracePoint& point) { return later(point.step); });
  std::erase_if(trace.migrations, later);
  std::erase_if(trace.growths, later);
  return trace;
}

std::string protocol_suffix(const RunRecord& run) {
  if (run.protocol == "cv") return fmt::format(", {}-fold cross-validation", run.folds);
  if (run.protocol == "holdout") return fmt::format(", {:.3g}% held out", 100 * run.test_share);
  return run.protocol == "fixed" ? ", fixed split" : "";
}

/// NaN, which no plot shows, for a regression that overflowed.
double test_error(const RunRecord& run) {
  return run.is_regression() ? run.rmse.value_or(NAN) : run.error_percent();
}

const char* error_label(const RunRecord& run) {
  return run.is_regression() ? "test RMSE" : "test error %";
}

}  // namespace

std::vector<Panel> trace_panels(const RunRecord& run) {
  constexpr std::size_t generations_after_growth = 300;
  Trace whole = retrain(run);
  if (whole.points.empty()) return {};
  const std::size_t first_round =
      whole.growths.empty() ? whole.points.back().step : whole.growths.front();
  const Trace start = first_generations(whole, first_round + generations_after_growth);
  // Over a whole run their marks would merge into a line.
  whole.migrations.clear();
  return {cost_panel(start, &TracePoint::training_cost,
                     "The start: training cost of each island's best"),
          cost_panel(whole, &TracePoint::validation_cost, "The whole run: its validation cost")};
}

std::vector<Panel> spread_panels(TableRows rows) {
  // The settings of a sweep, in brackets after the method, keep the order in which they were given.
  std::ranges::stable_sort(rows, {}, [](const TableRow& row) {
    return std::pair(row.entry.splits, row.entry.method.substr(0, row.entry.method.find(" (")));
  });
  std::vector<Panel> panels;
  std::map<std::pair<Splits, std::string>, std::size_t> places;
  for (const TableRow& row : rows) {
    if (row.runs.empty()) continue;
    const std::string title = row.dataset() + protocol_suffix(row.runs.front());
    const auto [found, is_new] = places.try_emplace({row.entry.splits, title}, panels.size());
    if (is_new) panels.push_back({.title = title});
    Panel& panel = panels[found->second];
    if (std::ranges::count(panel.categories, row.entry.label()) > 0) continue;
    if (panel.series.empty()) {
      panel.y_label = error_label(row.runs.front());
      panel.series = {{"run", {}, PlotStyle::cloud, blue},
                      {"mean", {}, PlotStyle::points, black},
                      {"published", {}, PlotStyle::diamonds, red}};
    }
    const auto x = static_cast<double>(panel.categories.size());
    panel.categories.push_back(row.entry.label());
    std::vector<PlotPoint>& cloud = panel.series[0].points;
    for (const RunRecord& run : row.runs) {
      // Steps of the golden ratio spread equal errors evenly sideways.
      const double aside =
          std::fmod(static_cast<double>(cloud.size()) * std::numbers::phi, 1) - 0.5;
      cloud.push_back({x + aside / 2, test_error(run)});
    }
    panel.series[1].points.push_back({x, row.summary(test_error).mean});
    const auto quoted = std::ranges::find_if(rows, [&](const TableRow& other) {
      return other.published && other.entry.dataset == row.entry.dataset &&
             other.entry.published == row.entry.reading_of;
    });
    const std::optional<Published>& figure =
        quoted == rows.end() ? row.published : quoted->published;
    if (figure && !row.on_stand_in()) panel.series[2].points.push_back({x, figure->mean});
  }
  return panels;
}

std::vector<Panel> size_panels(std::span<const RunRecord> runs) {
  std::vector<Panel> panels;
  std::map<std::string, std::size_t> colours;
  for (const RunRecord& run : runs) {
    if (run.weights == 0) continue;
    Panel& panel = panels[place(panels, &Panel::title, run.dataset)];
    PlotSeries& series = panel.series[place(panel.series, &PlotSeries::name, run.method)];
    series.colour = colours.try_emplace(run.method, blue + colours.size()).first->second;
    series.points.push_back({static_cast<double>(run.weights), test_error(run)});
    panel.y_label = error_label(run);
  }
  for (Panel& panel : panels) {
    panel.x_label = "weights";
    panel.log_x = true;
    for (PlotSeries& series : panel.series) {
      std::vector<double> weights;
      std::vector<double> errors;
      for (const PlotPoint& point : series.points) {
        weights.push_back(point.x);
        errors.push_back(point.y);
      }
      const Summary error = summarize(errors);
      series.points = {{summarize(weights).mean, error.mean, error.deviation}};
      series.style = PlotStyle::error_bars;
    }
  }
  return panels;
}

}  // namespace skerry
