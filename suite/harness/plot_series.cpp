// A panel's series as gnuplot's data and the clauses of its plot command.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/plot_panel.hpp"

namespace skerry {
namespace {

/// Corners are added here, since gnuplot's own steps have no sideways form.
std::vector<PlotPoint> staircase(const std::vector<PlotPoint>& points) {
  std::vector<PlotPoint> corners;
  for (const PlotPoint& point : points) {
    if (!corners.empty()) corners.push_back({point.x, corners.back().y});
    corners.push_back(point);
  }
  return corners;
}

/// Along the top of the band and back along its bottom.
std::vector<PlotPoint> outline(const std::vector<PlotPoint>& points) {
  std::vector<PlotPoint> corners(2 * points.size());
  for (std::size_t at = 0; at < points.size(); ++at) {
    corners[at] = {points[at].x, points[at].high};
    corners[corners.size() - 1 - at] = {points[at].x, points[at].low};
  }
  return corners;
}

/// The last point and a few before it. They shift with the colour, so that those of neighbouring
/// lines seldom meet.
std::vector<PlotPoint> whiskered(const std::vector<PlotPoint>& points, std::size_t colour) {
  constexpr double earlier = 2;
  const double shift = std::fmod(0.382 * static_cast<double>(colour), 1);
  std::vector<PlotPoint> few = {points.back()};
  for (int at = 0; at < earlier && points.size() > 1; ++at) {
    const double share = (at + shift) / earlier;
    few.push_back(points[static_cast<std::size_t>(share * static_cast<double>(points.size() - 1))]);
  }
  return few;
}

}  // namespace

std::string PanelDrawing::source_of(const std::vector<PlotPoint>& points, std::string& data) const {
  const double floor = sideways_ ? across_.low : up_.low;
  const auto up = [&](double y) { return std::max(floor, axis_position(y, panel_.log_y)); };
  const std::string block = fmt::format("$at{}", data.size());
  data += block + " << END\n";
  for (const PlotPoint& point : points) {
    data += fmt::format("{} {} {} {}\n", axis_position(point.x, panel_.log_x), up(point.y),
                        up(point.low), up(point.high));
  }
  data += "END\n";
  return block + (sideways_ ? " using 2:1" : " using 1:2");
}

std::vector<std::string> PanelDrawing::plot_clauses(std::string& data) const {
  std::vector<std::string> clauses;
  const auto add = [&](const std::vector<PlotPoint>& points, const std::string& style,
                       const Pen& pen) {
    clauses.push_back(fmt::format("{}{} {} {} {}", source_of(points, data), style, pen.line,
                                  pen.point, pen.colour));
  };
  const auto has_band = [](const PlotSeries& series) {
    return series.style == PlotStyle::band && series.points.size() > 1;
  };
  // Bands lie under every line, and the more there are, the paler each is.
  const auto bands = static_cast<double>(std::ranges::count_if(panel_.series, has_band));
  for (const PlotSeries& series : panel_.series) {
    if (!has_band(series)) continue;
    add(outline(series.points),
        fmt::format(" with filledcurves closed fs transparent solid {:.2f} noborder",
                    std::clamp(0.7 / bands, 0.05, 0.2)),
        {pen_of(series).colour});
  }
  const std::string with_errors = sideways_ ? ":3:4 with xerror" : ":3:4 with yerror";
  for (const PlotSeries& series : panel_.series) {
    const Pen pen = pen_of(series);
    if (series.style == PlotStyle::error_bars) {
      add(series.points, with_errors + "lines", pen);
    } else if (series.style == PlotStyle::steps) {
      add(staircase(series.points), " with lines", pen);
    } else if (series.style == PlotStyle::whiskers ||
               (series.style == PlotStyle::band && !has_band(series))) {
      if (!pen.line.empty()) add(series.points, " with lines", {pen.colour, pen.line});
      add(whiskered(series.points, series.colour.value_or(0)), with_errors + "bars",
          {pen.colour, "lw 1", pen.point});
    } else if (pen.line.empty()) {
      add(series.points, " with points", pen);
    } else {
      add(series.points, pen.point.empty() ? " with lines" : " with linespoints", pen);
    }
  }
  // With nothing that its axes can show, a panel keeps its frame and title.
  if (clauses.empty()) clauses.emplace_back("-1");
  return clauses;
}

}  // namespace skerry
