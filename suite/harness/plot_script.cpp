// A panel as gnuplot's commands.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/plot_panel.hpp"

namespace skerry {
namespace {

/// Gnuplot 6 cuts a line of a few thousand characters in two, but reads a continued one whole.
constexpr std::string_view next_item = ", \\\n";

std::string axis_script(char name, const Axis& axis) {
  std::vector<std::string> ticks;
  for (const auto& [at, label] : axis.ticks) {
    ticks.push_back(fmt::format("{} {} {:d}", gnuplot_literal(label), at, label.empty()));
  }
  const std::string range =
      fmt::format("set {}range [{:.15e}:{:.15e}]\n", name, axis.low, axis.high);
  if (ticks.empty()) return fmt::format("{}unset {}tics\n", range, name);
  return fmt::format("{}set {}tics nomirror out scale 0.6,0.3 offset {} ({})\n", range, name,
                     name == 'x' ? "0,0.4" : "0.4,0", fmt::join(ticks, next_item));
}

}  // namespace

void PanelDrawing::draw_text(Canvas& canvas, const Frame& frame) const {
  const double middle = frame.left + frame.width / 2;
  for (std::size_t line = 0; line < title_.size(); ++line) {
    canvas.label(middle, frame.top - plot_text_height(title_.size() - line), title_[line],
                 fmt::format("center font ',{}'", plot_title_size));
  }
  canvas.label(middle, frame.top + frame.height + 42, panel_.x_label, "center");
  canvas.label(frame.left - room_left() + 16, frame.top + frame.height / 2, panel_.y_label,
               "center rotate by 90");
  for (std::size_t at = 0; at < names_.size(); ++at) {
    const double share = (static_cast<double>(at) - up_.high) / (up_.low - up_.high);
    const double top = frame.top + share * frame.height - plot_text_height(names_[at].size()) / 2;
    for (std::size_t line = 0; line < names_[at].size(); ++line) {
      canvas.label(frame.left - 10, top + plot_text_height(line) + plot_line_height / 2,
                   names_[at][line], "right");
    }
  }
}

void PanelDrawing::draw(Canvas& canvas, const Frame& frame, std::string& data) const {
  draw_text(canvas, frame);
  canvas.script += fmt::format(
      "set lmargin at screen {:.6f}\nset rmargin at screen {:.6f}\nset tmargin at screen {:.6f}\n"
      "set bmargin at screen {:.6f}\n{}{}unset grid\nset grid {}tics lt 1 lc rgb '#e8e8e8'\n"
      "plot {}\nunset label\nunset arrow\n",
      frame.left / canvas.width, (frame.left + frame.width) / canvas.width,
      1 - frame.top / canvas.height, 1 - (frame.top + frame.height) / canvas.height,
      axis_script('x', across_), axis_script('y', up_), sideways_ ? 'x' : 'y',
      fmt::join(plot_clauses(data), next_item));
}

}  // namespace skerry
