// The text of a plot: its labels and its legend.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/glyphs.hpp"
#include "harness/plot_parts.hpp"

namespace skerry {
namespace {

/// The viewer chooses the font, and the widest usual one is this much wider than Computer Modern.
constexpr double widening = 1.17;
constexpr double sample_length = 24;
constexpr double text_indent = sample_length + 8;

}  // namespace

// In single quotes gnuplot substitutes neither commands nor macros. What it would still interpret
// becomes a character reference, which it passes on to the SVG.
std::string gnuplot_literal(std::string_view text) {
  std::string result = "'";
  for (const char character : text_of(glyphs_of(text))) {
    if (std::string_view("'&%\\").find(character) == std::string_view::npos) {
      result += character;
    } else {
      result += fmt::format("&#x{:x};", character);
    }
  }
  return result + "'";
}

double plot_text_width(std::string_view text) {
  return width_of(glyphs_of(text)) * widening * plot_font_size;
}

double plot_text_height(std::size_t lines) {
  return static_cast<double>(lines) * plot_line_height;
}

std::vector<std::string> plot_text_lines(std::string_view text, double width, double font_size) {
  std::vector<std::string> lines;
  if (text.empty()) return lines;
  for (const Glyphs& line : break_lines(glyphs_of(text), width / widening / font_size)) {
    lines.push_back(text_of(line));
  }
  return lines;
}

Legend::Legend(const std::vector<PlotSeries>& series, double width) {
  constexpr double column_gap = 22;
  double widest = 0;
  for (const PlotSeries& one : series) {
    if (one.name.empty()) continue;
    items.push_back({plot_text_lines(one.name, width - text_indent), pen_of(one)});
    for (const std::string& line : items.back().lines) {
      widest = std::max(widest, plot_text_width(line));
    }
  }
  if (items.empty()) return;
  const double pitch = text_indent + widest + column_gap;
  const auto fitting =
      std::max<std::size_t>(1, static_cast<std::size_t>((width + column_gap) / pitch));
  const std::size_t rows = (items.size() + fitting - 1) / fitting;
  const std::size_t columns = (items.size() + rows - 1) / rows;
  double x = (width + column_gap - static_cast<double>(columns) * pitch) / 2;
  double y = 0;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (at > 0 && at % rows == 0) {
      x += pitch;
      y = 0;
    }
    items[at].x = x;
    items[at].y = y + plot_line_height / 2;
    y += plot_text_height(items[at].lines.size()) + 3;
    height = std::max(height, y);
  }
}

void Legend::draw(Canvas& canvas, double left, double top) const {
  for (const auto& [lines, pen, item_x, item_y] : items) {
    const double x = left + item_x;
    double y = top + item_y;
    if (!pen.line.empty()) canvas.line(x, y, x + sample_length, y, pen.line + " " + pen.colour);
    if (!pen.point.empty()) {
      canvas.label(x + sample_length / 2, y, "",
                   fmt::format("left point {} {}", pen.point, pen.colour));
    }
    for (const std::string& line : lines) {
      canvas.label(x + text_indent, y, line, "left");
      y += plot_line_height;
    }
  }
}

}  // namespace skerry
