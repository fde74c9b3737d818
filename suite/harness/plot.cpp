// Arranges panels in a picture, which grows to hold their text and legends.

#include "harness/plot.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "harness/plot_panel.hpp"

namespace skerry {
namespace {

constexpr double room_right = 26;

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
    constexpr double inset = 2 * plot_inset;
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
               std::size_t columns, const std::string& note,
               const std::vector<PlotSeries>& legend) {
  columns = std::max<std::size_t>(1, std::min(columns, panels.size()));
  double width = columns == 1 ? 720 : 340;
  const bool sideways = std::ranges::any_of(
      panels, [&](const Panel& panel) { return has_crowded_names(panel, width); });
  if (sideways) width = std::min(width, 520.0);

  std::vector<PanelDrawing> drawings;
  double left = 0;
  for (Panel panel : panels) {
    if (!legend.empty()) {
      for (PlotSeries& series : panel.series) series.name.clear();
    }
    left = std::max(left, drawings.emplace_back(std::move(panel), width, sideways).room_left());
  }
  const double pitch = std::ceil(left + width + room_right);
  Canvas canvas{.width = pitch * static_cast<double>(columns)};
  std::vector<Row> rows;
  for (std::size_t first = 0; first < drawings.size(); first += columns) {
    const auto own = std::span(drawings).subspan(first, std::min(columns, drawings.size() - first));
    canvas.height += rows.emplace_back(own, pitch).height();
  }
  const Legend shared(legend, canvas.width - 2 * plot_inset);
  const double legend_top = canvas.height;
  if (!legend.empty()) canvas.height += shared.height + 10;
  canvas.close_with_note(note);
  shared.draw(canvas, plot_inset, legend_top);

  std::string data;
  double top = 0;
  for (const Row& row : rows) {
    Frame frame{left, top + row.above, width, row.plot_height};
    for (std::size_t at = 0; at < row.panels.size(); ++at, frame.left += pitch) {
      if (at < row.legends.size()) {
        row.legends[at].draw(canvas, frame.left - left + plot_inset,
                             frame.top + frame.height + row.below);
      }
      row.panels[at].draw(canvas, frame, data);
    }
    top += row.height();
  }
  canvas.write(file, data);
}

}  // namespace skerry
