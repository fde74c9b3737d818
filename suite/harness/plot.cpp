// Arranges panels in a picture, which grows to hold their text and legends.

#include "harness/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <span>
#include <stdexcept>

#include "harness/plot_panel.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

constexpr double room_right = 26;
constexpr double legend_inset = 12;
constexpr double note_size = 10;

/// The script and the picture pass through nameless files, so no user's path reaches a shell.
std::string run_gnuplot(std::string_view script) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> input(std::tmpfile(), close);
  const std::unique_ptr<std::FILE, decltype(close)> output(std::tmpfile(), close);
  if (!input || !output) throw std::runtime_error("cannot make a temporary file for gnuplot");
  const auto path = [](const auto& file) { return fmt::format("/dev/fd/{}", fileno(file.get())); };
  fmt::print(input.get(), "{}", script);
  const std::string command =
      fmt::format("gnuplot --default-settings {} >{}", path(input), path(output));
  if (std::fflush(input.get()) != 0 || std::system(command.c_str()) != 0) {
    throw std::runtime_error("gnuplot failed or is missing (Debian's package is gnuplot-nox)");
  }
  return read_file(path(output));
}

bool has_crowded_names(const Panel& panel, double width) {
  const double room = width / static_cast<double>(panel.categories.size() + 1);
  return std::ranges::any_of(panel.categories,
                             [&](const std::string& name) { return plot_text_width(name) > room; });
}

/// Whether the legend of `panel` explains all of `other` too.
bool explains(const PanelDrawing& panel, const PanelDrawing& other) {
  return std::ranges::all_of(other.series(), [&](const PlotSeries& wanted) {
    return wanted.name.empty() || std::ranges::any_of(panel.series(), [&](const PlotSeries& own) {
             return own.name == wanted.name && own.style == wanted.style &&
                    own.colour == wanted.colour;
           });
  });
}

/// Panels side by side, above one legend if that serves them all, or else one each.
struct Row {
  std::span<const PanelDrawing> panels;
  std::vector<Legend> legends;
  double above = 0;
  double plot_height = 0;
  double below = 0;
  double legend_height = 0;

  Row(std::span<const PanelDrawing> own, double pitch) : panels(own) {
    constexpr double inset = 2 * legend_inset;
    const auto fullest = std::ranges::find_if(panels, [&](const PanelDrawing& panel) {
      return std::ranges::all_of(panels, [&](const auto& other) { return explains(panel, other); });
    });
    if (fullest != panels.end()) {
      legends.emplace_back(fullest->series(), pitch * static_cast<double>(panels.size()) - inset);
    }
    for (const PanelDrawing& panel : panels) {
      if (fullest == panels.end()) legends.emplace_back(panel.series(), pitch - inset);
      above = std::max(above, panel.room_above());
      plot_height = std::max(plot_height, panel.height());
      below = std::max(below, panel.room_below());
    }
    legend_height = std::ranges::max(legends, {}, &Legend::height).height;
  }

  double height() const { return above + plot_height + below + legend_height + 8; }
};

}  // namespace

void write_svg(const std::filesystem::path& file, const std::vector<Panel>& panels,
               std::size_t columns, const std::string& note) {
  columns = std::max<std::size_t>(1, std::min(columns, panels.size()));
  double width = columns == 1 ? 720 : 340;
  const bool sideways = std::ranges::any_of(
      panels, [&](const Panel& panel) { return has_crowded_names(panel, width); });
  if (sideways) width = std::min(width, 520.0);

  std::vector<PanelDrawing> drawings;
  double left = 0;
  for (const Panel& panel : panels) {
    left = std::max(left, drawings.emplace_back(panel, width, sideways).room_left());
  }
  const double pitch = std::ceil(left + width + room_right);
  Canvas canvas{.width = pitch * static_cast<double>(columns)};
  std::vector<Row> rows;
  for (std::size_t first = 0; first < drawings.size(); first += columns) {
    const auto own = std::span(drawings).subspan(first, std::min(columns, drawings.size() - first));
    canvas.height += rows.emplace_back(own, pitch).height();
  }
  const auto notes = plot_text_lines(note, canvas.width - 2 * legend_inset, note_size);
  double note_y = canvas.height + 6;
  canvas.height = std::ceil(note_y + plot_text_height(notes.size()));
  for (const std::string& line : notes) {
    canvas.label(legend_inset, note_y, line,
                 fmt::format("left font ',{}' tc rgb '#555555'", note_size));
    note_y += plot_line_height;
  }

  std::string data;
  double top = 0;
  for (const Row& row : rows) {
    Frame frame{left, top + row.above, width, row.plot_height};
    for (std::size_t at = 0; at < row.panels.size(); ++at, frame.left += pitch) {
      if (at < row.legends.size()) {
        row.legends[at].draw(canvas, frame.left - left + legend_inset,
                             frame.top + frame.height + row.below);
      }
      row.panels[at].draw(canvas, frame, data);
    }
    top += row.height();
  }
  // Gnuplot 6 warns of data that is given inside a multiplot.
  write_file(file, run_gnuplot(fmt::format(
                       "set encoding utf8\nset terminal svg size {},{} noenhanced font "
                       "'sans-serif,{}' background '#ffffff'\n{}unset key\n"
                       "set border 3 lc rgb '#555555'\nset multiplot\n{}unset multiplot\n",
                       canvas.width, canvas.height, plot_font_size, data, canvas.script)));
}

}  // namespace skerry
