#include "harness/plot_panel.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <utility>

#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr double widest_name = 380;
constexpr double label_room = 55;

double widest_label(const Axis& axis) {
  double widest = 0;
  for (const Tick& tick : axis.ticks) widest = std::max(widest, plot_text_width(tick.label));
  return widest;
}

void drop_unplottable(Panel& panel) {
  const auto has_points = [](const PlotSeries& series) { return !series.points.empty(); };
  if (std::ranges::none_of(panel.series, has_points)) {
    throw InputError("the plot '{}' has no points", panel.title);
  }
  for (PlotSeries& series : panel.series) {
    std::erase_if(series.points, [&](const PlotPoint& point) {
      return !std::isfinite(point.x) || !std::isfinite(point.y) || (panel.log_x && point.x <= 0) ||
             (panel.log_y && point.y <= 0);
    });
    for (PlotPoint& point : series.points) {
      if (series.style != PlotStyle::error_bars || !std::isfinite(point.spread)) point.spread = 0;
      if (series.style != PlotStyle::band && series.style != PlotStyle::whiskers) {
        point.low = point.y - point.spread;
        point.high = point.y + point.spread;
      }
      if (!std::isfinite(point.low)) point.low = point.y;
      if (!std::isfinite(point.high)) point.high = point.y;
    }
  }
  std::erase_if(panel.series, std::not_fn(has_points));
}

void assign_colours(std::vector<PlotSeries>& all) {
  std::set<std::size_t> taken = {0, 1};
  for (const PlotSeries& series : all) taken.insert(series.colour.value_or(0));
  std::size_t next = 0;
  for (PlotSeries& series : all) {
    while (taken.contains(next)) ++next;
    if (!series.colour) series.colour = next++;
  }
}

}  // namespace

PanelDrawing::PanelDrawing(Panel panel, double width, bool sideways)
    : panel_(std::move(panel)),
      width_(width),
      sideways_(sideways && !panel_.categories.empty()),
      title_(plot_text_lines(panel_.title, width + 30, plot_title_size)) {
  drop_unplottable(panel_);
  assign_colours(panel_.series);
  std::vector<double> xs;
  std::vector<double> ys;
  for (const PlotSeries& series : panel_.series) {
    for (const PlotPoint& point : series.points) {
      xs.push_back(axis_position(point.x, panel_.log_x));
      for (const double end : {point.low, point.y, point.high})
        ys.push_back(axis_position(end, panel_.log_y));
    }
  }
  for (const double y : panel_.y_reaches) ys.push_back(axis_position(y, panel_.log_y));
  std::erase_if(ys, [](double y) { return std::isinf(y); });
  const auto labels_across = static_cast<std::size_t>(width / label_room);
  const auto labels_up = static_cast<std::size_t>(height() / 30);
  across_ = fit_axis(xs, panel_.log_x, labels_across);
  up_ = fit_axis(ys, panel_.log_y, sideways_ ? labels_across : labels_up);
  if (sideways_ && widest_label(up_) > label_room) {
    // Such as a regression's errors in large units.
    const double fitting = std::max(3.0, width / (widest_label(up_) + 10));
    up_ = fit_axis(ys, panel_.log_y, static_cast<std::size_t>(fitting));
  }
  if (panel_.categories.empty()) return;

  const double end = static_cast<double>(panel_.categories.size()) - 0.4;
  across_ = {-0.6, end};
  for (const std::string& name : panel_.categories) {
    across_.ticks.push_back({static_cast<double>(across_.ticks.size()), name});
    if (sideways_) names_.push_back(plot_text_lines(name, widest_name));
  }
  if (!sideways_) return;
  across_ = std::exchange(up_, {end, -0.6});
  std::swap(panel_.x_label, panel_.y_label);
}

double PanelDrawing::height() const {
  if (panel_.height && !sideways_) return *panel_.height;
  // Two log axes compare like with like, which is easier near a square.
  if (!sideways_) return panel_.log_x && panel_.log_y ? std::min(width_, 560.0) : 250;
  std::size_t lines = 1;
  for (const auto& name : names_) lines = std::max(lines, name.size());
  return std::max(150.0, static_cast<double>(names_.size()) * (plot_text_height(lines) + 15));
}

double PanelDrawing::room_left() const {
  double widest = widest_label(up_);
  for (const auto& name : names_) {
    for (const std::string& line : name) widest = std::max(widest, plot_text_width(line));
  }
  return widest + (panel_.y_label.empty() ? 22 : 48);
}

double PanelDrawing::room_above() const {
  return plot_text_height(title_.size()) + 22;
}

double PanelDrawing::room_below() const {
  return panel_.x_label.empty() ? 36 : 58;
}

}  // namespace skerry
