#pragma once

// The parts of write_svg. Gnuplot shrinks a plot to make room for its text, and its choice of
// ranges and ticks differs by version. So all of that is decided here, in pixels from the top left.

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "harness/plot.hpp"

namespace skerry {

/// As "0072b2". No two indices give the same colour.
std::string palette_colour(std::size_t index);

struct Tick {
  double position = 0;
  /// Empty on a minor tick.
  std::string label;
};

/// Gnuplot sees only linear axes. On a log axis, a position is the logarithm of the value.
struct Axis {
  double low = 0;
  double high = 1;
  std::vector<Tick> ticks;
};

/// Minus infinity for a value that a log axis cannot show.
double axis_position(double value, bool log);

/// A range that is never empty, a little wider than `positions`, with up to `most` labels.
Axis fit_axis(const std::vector<double>& positions, bool log, std::size_t most);

/// Gathers gnuplot's commands for text and marks at given pixels.
struct Canvas {
  double width = 0;
  double height = 0;
  std::string script;

  /// `options` are those of gnuplot's `set label`, and must begin with the alignment.
  void label(double x, double y, std::string_view text, std::string_view options);
  void line(double x, double y, double to_x, double to_y, std::string_view options);
  /// Grows to hold `note` at its foot. Pixels depend on the height, so this precedes all drawing.
  void close_with_note(std::string_view note);
  /// Runs gnuplot on `data` and then the script, which must end with a plot.
  void write(const std::filesystem::path& file, std::string_view data) const;
};

inline constexpr double plot_inset = 12;
inline constexpr double plot_font_size = 13;
inline constexpr double plot_title_size = 14;
inline constexpr double plot_line_height = 17;

/// A string that gnuplot shows as it is.
std::string gnuplot_literal(std::string_view text);

double plot_text_width(std::string_view text);

double plot_text_height(std::size_t lines);

std::vector<std::string> plot_text_lines(std::string_view text, double width,
                                         double font_size = plot_font_size);

/// How gnuplot draws a series, whose colour must be set. Either part may be empty.
struct Pen {
  std::string colour;
  std::string line;
  std::string point;
};

Pen pen_of(const PlotSeries& series);

struct Legend {
  struct Item {
    std::vector<std::string> lines;
    Pen pen;
    double x = 0;
    double y = 0;
  };
  std::vector<Item> items;
  double height = 0;

  /// Lays out the named series in as many columns as fit in `width`.
  Legend(const std::vector<PlotSeries>& series, double width);
  void draw(Canvas& canvas, double left, double top) const;
};

}  // namespace skerry
