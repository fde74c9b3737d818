#include "harness/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "base/number.hpp"
#include "harness/comparison_document.hpp"
#include "skerry/base/settings.hpp"
#include "skerry/stats/ranks.hpp"

namespace skerry {
namespace {

constexpr std::size_t cells_shown = 5;

std::vector<std::pair<std::string, std::string>> settings_of(const TableRow& row) {
  std::vector<std::pair<std::string, std::string>> settings;
  for (const std::string& assignment : split_settings(row.runs.front().settings)) {
    const std::size_t equals = assignment.find('=');
    settings.emplace_back(assignment.substr(0, equals), assignment.substr(equals + 1));
  }
  return settings;
}

/// Positive numbers that span a wide range go on a logarithmic axis, and words become categories.
std::map<std::string, double> place_values(const std::vector<std::string>& values, Panel& panel) {
  std::map<std::string, double> places;
  for (const std::string& value : values) {
    if (const auto number = parse_number<double>(value)) places[value] = *number;
  }
  if (std::ranges::all_of(values,
                          [&](const std::string& value) { return places.contains(value); })) {
    const auto [low, high] =
        std::ranges::minmax_element(places, {}, [](const auto& place) { return place.second; });
    panel.log_x = low->second > 0 && high->second > 20 * low->second;
    return places;
  }
  places.clear();
  for (const std::string& value : values) {
    if (places.emplace(value, places.size()).second) panel.categories.push_back(value);
  }
  return places;
}

}  // namespace

Sweep::Sweep(const TableRows& rows, Metric metric) : rows_(rows), metric_(std::move(metric)) {
  std::map<std::array<std::string, 3>, std::size_t> axis_at;
  std::map<std::pair<std::size_t, std::string>, std::size_t> level_at;
  for (const TableRow& row : rows) {
    cells_ += row.dataset() == rows.front().dataset() ? 1 : 0;
    const Summary summary = row.series(metric_).values();
    losses_.push_back(summary.count == 0 ? HUGE_VAL : figure(summary.mean));
    if (summary.count == 0) continue;
    const std::string& method = row.runs.front().method;
    for (const auto& [setting, value] : settings_of(row)) {
      const std::size_t axis =
          axis_at.try_emplace({setting, row.dataset(), method}, axes_.size()).first->second;
      if (axis == axes_.size()) axes_.push_back({setting, row.dataset(), method});
      std::vector<Level>& levels = axes_[axis].levels;
      const std::size_t level = level_at.try_emplace({axis, value}, levels.size()).first->second;
      if (level == levels.size()) levels.push_back({value});
      levels[level].losses.push_back(losses_.back());
    }
  }
  std::erase_if(axes_, [](const Axis& axis) { return axis.levels.size() == 1; });
  for (const Axis& axis : axes_) add_once(settings_, axis.setting);
}

std::vector<std::vector<double>> Sweep::ranks() const {
  std::vector<std::vector<double>> ranks;
  for (std::size_t first = 0; first < losses_.size(); first += cells_)
    ranks.push_back(midranks(std::span(losses_).subspan(first, cells_)));
  return ranks;
}

TableRows Sweep::best_rows() const {
  std::vector<double> rank_sums(cells_);
  for (const std::vector<double>& own : ranks())
    std::ranges::transform(own, rank_sums, rank_sums.begin(), std::plus{});
  std::vector<std::size_t> order(cells_);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t cell) { return rank_sums[cell]; });
  std::vector<std::size_t> chosen;
  std::set<std::string> methods;
  for (const std::size_t cell : order) {
    if (methods.insert(rows_[cell].runs.front().method).second || chosen.size() < cells_shown)
      chosen.push_back(cell);
  }
  TableRows best;
  for (std::size_t first = 0; first < rows_.size(); first += cells_) {
    for (const std::size_t cell : chosen) best.push_back(rows_[first + cell]);
  }
  return best;
}

Document Sweep::effects() const {
  Grid grid{.header = {"dataset", "method", "setting", "best value", "its mean", "worst value",
                       "its mean", "effect"},
            .caption = "The effect of each setting on the " + metric_.column};
  const auto mean = [](const Level& level) { return summarize(level.losses).mean; };
  for (const Axis& axis : axes_) {
    const auto [best, worst] = std::ranges::minmax_element(axis.levels, {}, mean);
    const Comparison ends{.of_a = {1, figure(mean(*worst))}, .of_b = {1, figure(mean(*best))}};
    const int decimals = decimals_of(metric_, ends.of_a.mean);
    grid.rows.push_back({axis.dataset, axis.method, axis.setting, best->value,
                         mean_and_deviation(ends.of_b, decimals), worst->value,
                         mean_and_deviation(ends.of_a, decimals),
                         figure_text(std::abs(printed_difference(ends, decimals)), decimals)});
  }
  return {{Paragraph{fmt::format(
               "A value's mean {} is taken over all cells that have it, so over the other "
               "settings. A setting's effect is the gap between its best value and its worst. No "
               "test stands behind it, so a small one may be noise.",
               metric_.column)},
           grid}};
}

std::vector<Panel> Sweep::panels(const std::string& setting) const {
  std::vector<std::string> datasets;
  std::vector<std::string> values;
  for (const Axis& axis : axes_) {
    if (axis.setting != setting) continue;
    add_once(datasets, axis.dataset);
    for (const Level& level : axis.levels) values.push_back(level.value);
  }
  Panel blank{.x_label = setting, .y_label = metric_.heading()};
  const std::map<std::string, double> places = place_values(values, blank);
  std::vector<Panel> panels(datasets.size(), blank);
  for (const Axis& axis : axes_) {
    if (axis.setting != setting) continue;
    Panel& panel = panels[std::ranges::find(datasets, axis.dataset) - datasets.begin()];
    panel.title = axis.dataset;
    const PlotStyle style =
        blank.categories.empty() ? PlotStyle::line_and_points : PlotStyle::points;
    // The palette's first two are black and grey.
    const std::size_t colour = 2 + panel.series.size() / 2;
    PlotSeries means{axis.method + ", mean", {}, style, colour};
    PlotSeries bests{axis.method + ", best cell", {}, PlotStyle::diamonds, colour};
    for (const Level& level : axis.levels) {
      means.points.push_back({places.at(level.value), figure(summarize(level.losses).mean)});
      if (level.losses.size() > 1)
        bests.points.push_back({places.at(level.value), figure(std::ranges::min(level.losses))});
    }
    std::ranges::sort(means.points, {}, &PlotPoint::x);
    panel.series.insert(panel.series.end(), {means, bests});
  }
  return panels;
}

void Sweep::add_columns(Grid& figures) const {
  for (const std::string& setting : settings_) {
    // The setting `hidden` is not the mean number of hidden neurons, which has that name already.
    figures.header.push_back(std::ranges::count(figures.header, setting) > 0 ? "set_" + setting
                                                                             : setting);
  }
  for (std::size_t at = 0; at < rows_.size(); ++at) {
    const auto own = settings_of(rows_[at]);
    for (const std::string& setting : settings_) {
      const auto found =
          std::ranges::find(own, setting, [](const auto& pair) { return pair.first; });
      figures.rows[at].push_back(found == own.end() ? "" : found->second);
    }
  }
}

}  // namespace skerry
