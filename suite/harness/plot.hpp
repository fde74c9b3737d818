#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace skerry {

struct PlotPoint {
  double x = 0;
  double y = 0;
  /// Half the length of the error bar, in the style that draws one.
  double spread = 0;
  /// The ends of the band or whisker, in the styles that draw one.
  double low = y;
  double high = y;
};

enum class PlotStyle {
  line,
  dashes,
  points,
  cloud,     ///< small translucent points, for many that overlap
  diamonds,  ///< large and hollow, to single points out
  line_and_points,
  error_bars,  ///< a line through points, each with its spread
  band,        ///< a line in a translucent band; a single point gets a whisker
  whiskers,    ///< a line with a mark and a whisker at a few points, for more than bands can bear
  steps,       ///< a line that keeps each y until the next x
};

struct PlotSeries {
  /// Empty keeps the series out of the legend.
  std::string name;
  std::vector<PlotPoint> points;
  PlotStyle style = PlotStyle::line;
  /// An index into the palette, which has no end, and whose 0 is black and 1 grey. By default a
  /// series takes the first colour that no other in its panel has.
  std::optional<std::size_t> colour;
};

struct Panel {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<PlotSeries> series;
  /// A log axis leaves out points at or below 0.
  bool log_x = false;
  bool log_y = false;
  /// If given, these name the positions 0, 1, ... on the x axis. If the names do not fit side by
  /// side, the axes are swapped, so that each name has a line.
  std::vector<std::string> categories;
  /// Values that the y axis reaches even if no point does.
  std::vector<double> y_reaches;
  /// Of the plotting area, in pixels. By default it suits the axes.
  std::optional<double> height;
};

/// Draws the panels with gnuplot, `columns` to a row, and replaces `file` in one step. All text is
/// shown as it is. `note` goes under the picture, in small type. If `legend` has series, whose
/// colours must be set, it serves the whole picture in place of the panels' own legends.
void write_svg(const std::filesystem::path& file, const std::vector<Panel>& panels,
               std::size_t columns = 1, const std::string& note = "",
               const std::vector<PlotSeries>& legend = {});

}  // namespace skerry
