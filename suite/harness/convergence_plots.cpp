#include "harness/convergence_plots.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/plot.hpp"

namespace skerry {
namespace {

/// A log axis has no 0, and a cost as low as this is a perfect fit already.
constexpr double lowest_cost_drawn = 0.001;
constexpr std::size_t most_bands = 7;
constexpr std::size_t most_datasets_by_target = 3;

/// By the method's place in the study.
using Pool = std::map<std::size_t, std::vector<Attempts>>;

/// Past the palette's black and grey.
std::size_t colour_of(std::size_t method) {
  return method + 2;
}

/// A method that counts no evaluations still needs a place on the log axis.
double drawn(auto evaluations) {
  return std::max(1.0, static_cast<double>(evaluations));
}

std::size_t columns_for(std::size_t panels) {
  return panels > 9 ? 4 : panels == 4 ? 2 : 3;
}

void write_panels(const std::filesystem::path& file, std::vector<Panel> panels, std::size_t columns,
                  const std::string& note, const std::vector<PlotSeries>& legend) {
  for (Panel& panel : panels) {
    panel.x_label = "evaluations";
    panel.log_x = true;
    panel.height = panels.size() == 1 ? 420 : panels.size() > 9 ? 210 : 280;
  }
  write_svg(file, panels, columns, note, legend);
}

void add_to_pool(Pool& pool, const TracedDataset& dataset, std::span<const double> targets) {
  for (const auto& [method, runs] : dataset.runs) {
    for (const double target : targets) pool[method].push_back({runs, target});
  }
}

Panel target_panel(std::string title, const Pool& pool) {
  Panel panel{.title = std::move(title), .y_label = "runs at target %", .y_reaches = {0, 100}};
  double start = HUGE_VAL;
  double end = 0;
  std::vector<PlotSeries> marks;
  for (const auto& [method, own] : pool) {
    PlotSeries curve{.style = PlotStyle::steps, .colour = colour_of(method)};
    for (const auto& [evaluations, share] : share_reached(own)) {
      curve.points.push_back({drawn(evaluations), 100 * share});
    }
    PlotPoint last{0, curve.points.empty() ? 0 : curve.points.back().y};
    for (const Attempts& attempts : own)
      last.x = std::max(last.x, drawn(longest_run(attempts.runs)));
    curve.points.push_back(last);
    start = std::min(start, curve.points.front().x);
    end = std::max(end, last.x);
    marks.push_back({"", {last}, PlotStyle::points, curve.colour});
    panel.series.push_back(std::move(curve));
  }
  for (PlotSeries& curve : panel.series) {
    curve.points.insert(curve.points.begin(), {std::max(1.0, start / 1.5), 0});
    curve.points.push_back({end, curve.points.back().y});
  }
  panel.series.insert(panel.series.end(), marks.begin(), marks.end());
  return panel;
}

std::vector<Panel> pooled_panels(const TracedStudy& study) {
  std::vector<Panel> panels;
  Pool pooled;
  std::size_t shared = 0;
  for (const TracedDataset& dataset : study.datasets) {
    Pool own;
    add_to_pool(own, dataset, dataset.targets);
    panels.push_back(target_panel(dataset.name, own));
    // Curves that pooled different datasets could not be compared.
    if (dataset.runs.size() < study.methods.size()) continue;
    add_to_pool(pooled, dataset, dataset.targets);
    ++shared;
  }
  if (shared < 2) return panels;
  const std::string title = shared == study.datasets.size()
                                ? fmt::format("All {} datasets", shared)
                                : fmt::format("The {} datasets with every method", shared);
  panels.insert(panels.begin(), target_panel(title, pooled));
  return panels;
}

}  // namespace

void write_cost_curves(const std::filesystem::path& file, const TracedStudy& study,
                       const std::string& note) {
  const bool bands = study.methods.size() <= most_bands;
  bool raised = false;
  const auto shown = [&](double cost) {
    raised = raised || cost < lowest_cost_drawn;
    return std::max(cost, lowest_cost_drawn);
  };
  std::vector<Panel> panels;
  std::vector<PlotSeries> legend(study.methods.size());
  for (const TracedDataset& dataset : study.datasets) {
    Panel panel{.title = dataset.name, .y_label = "training cost", .log_y = true};
    for (const auto& [method, runs] : dataset.runs) {
      PlotSeries curve{study.methods[method],
                       {},
                       bands ? PlotStyle::band : PlotStyle::whiskers,
                       colour_of(method)};
      for (const auto& [evaluations, lower, median, upper] : quartile_curve(runs)) {
        curve.points.push_back({drawn(evaluations), shown(median), 0, shown(lower), shown(upper)});
      }
      // The legend shows a point only for a method that is nowhere a line.
      if (legend[method].points.size() < 2) legend[method] = curve;
      panel.series.push_back(std::move(curve));
    }
    panels.push_back(std::move(panel));
  }
  const std::string floor =
      raised ? fmt::format("Costs from 0 to {0} are drawn at {0}. ", lowest_cost_drawn) : "";
  write_panels(file, panels, columns_for(panels.size()),
               fmt::format("The median over runs of the lowest cost so far, with {} between the "
                           "quartiles. A run that has ended keeps its last cost. {}{}",
                           bands ? "a band" : "whiskers", floor, note),
               legend);
}

void write_target_curves(const std::filesystem::path& file, const TracedStudy& study,
                         const std::string& note) {
  std::vector<PlotSeries> legend;
  for (const std::string& name : study.methods) {
    legend.push_back({name, {}, PlotStyle::steps, colour_of(legend.size())});
  }
  const std::string rule =
      "A dataset's targets are the three quartiles of its final training costs, over all methods. "
      "A mark is the end of a method's longest run. ";
  if (study.datasets.size() > most_datasets_by_target) {
    const std::vector<Panel> panels = pooled_panels(study);
    write_panels(file, panels, columns_for(panels.size()),
                 "Each panel is the mean over its targets. " + rule + note, legend);
    return;
  }
  std::vector<Panel> panels;
  for (const TracedDataset& dataset : study.datasets) {
    for (std::size_t at = 0; at < target_names.size(); ++at) {
      Pool pool;
      add_to_pool(pool, dataset, std::span(dataset.targets).subspan(at, 1));
      panels.push_back(target_panel(fmt::format("{}: cost ≤ {:g} ({})", dataset.name,
                                                dataset.targets.at(at), target_names.at(at)),
                                    pool));
    }
  }
  write_panels(file, panels, target_names.size(), rule + note, legend);
}

}  // namespace skerry
