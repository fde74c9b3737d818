#include "harness/rank_diagram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/plot_parts.hpp"
#include "skerry/base/error.hpp"
#include "skerry/stats/t_test.hpp"

namespace skerry {
namespace {

constexpr double axis_y = 56;
constexpr double fan_y = axis_y + 16;
constexpr double bar_pitch = 9;
constexpr double least_gap = 9;
constexpr double widest_name = 260;
/// From an end of the axis to the names, with room above the line for the mean rank.
constexpr double arm = 52;
constexpr double caption_size = 12;
constexpr std::string_view thin = "lw 1 lc rgb '#333333'";

/// Moves rising positions apart, so that even among tied methods it is plain where a bar ends.
std::vector<double> fan_out(const std::vector<double>& xs) {
  std::vector<double> right = xs;
  std::vector<double> left = xs;
  for (std::size_t at = 1; at < xs.size(); ++at) {
    right[at] = std::max(right[at], right[at - 1] + least_gap);
    const std::size_t back = xs.size() - 1 - at;
    left[back] = std::min(left[back], left[back + 1] - least_gap);
  }
  for (std::size_t at = 0; at < xs.size(); ++at) left[at] = (left[at] + right[at]) / 2;
  return left;
}

/// Each bar goes in the highest row in which it clears the others.
std::vector<double> bar_depths(const std::vector<RankGroup>& groups,
                               const std::vector<double>& xs) {
  std::vector<double> row_ends;
  std::vector<double> depths;
  for (const auto& [first, last] : groups) {
    const double start = xs[first] - 2 * least_gap;
    auto row = std::ranges::find_if(row_ends, [&](double end) { return end < start; });
    if (row == row_ends.end()) row = row_ends.insert(row, 0);
    *row = xs[last];
    depths.push_back(fan_y + bar_pitch * static_cast<double>(row - row_ends.begin() + 1));
  }
  return depths;
}

std::string caption_of(const Ranking& ranking, bool has_bars) {
  std::string friedman = "every dataset ties all methods, so Friedman's test has no result";
  if (const auto p = ranking.friedman_p) {
    friedman = *p < 0.0001 ? "Friedman's p < 0.0001" : fmt::format("Friedman's p = {:.4f}", *p);
  }
  return fmt::format(
      "Ranked on {} datasets; {}. A thick bar joins methods of which no two differ by Wilcoxon's "
      "signed-rank test with Holm's correction, at the {:g}% level.{}",
      ranking.datasets, friedman, 100 * significance_level,
      !has_bars ? " Here all neighbours differ."
      : !ranking.can_tell_apart() && ranking.datasets <= 13
          ? " The datasets are too few for any pair to differ."
          : "");
}

void draw_axis(Canvas& canvas, double left, double unit, std::size_t ranks) {
  const double length = unit * static_cast<double>(ranks - 1);
  canvas.label(left + length / 2, axis_y - 38, "mean rank (1 is best)", "center");
  canvas.line(left, axis_y, left + length, axis_y, thin);
  for (std::size_t at = 0; at < ranks; ++at) {
    const double x = left + unit * static_cast<double>(at);
    canvas.line(x, axis_y, x, axis_y - 6, thin);
    canvas.label(x, axis_y - 16, fmt::to_string(at + 1), "center");
  }
}

/// The better half of the methods are named on the left, and the rest on the right.
struct Name {
  std::vector<std::string> lines;
  bool on_left = true;
  double y = 0;

  void draw(Canvas& canvas, double from_x, double to_x, double mean_rank) const {
    const double outward = on_left ? -1 : 1;
    canvas.line(from_x, fan_y, from_x, y, thin);
    canvas.line(from_x, y, to_x, y, thin);
    canvas.label(to_x - 2 * outward, y - 8, fmt::format("{:.2f}", mean_rank),
                 on_left ? "left font ',11'" : "right font ',11'");
    double line_y = y - plot_text_height(lines.size()) / 2 + plot_line_height / 2;
    for (const std::string& line : lines) {
      canvas.label(to_x + 6 * outward, line_y, line, on_left ? "right" : "left");
      line_y += plot_line_height;
    }
  }
};

/// Each side runs down from its outermost method, so that no lines cross. Gives the lowest y used.
double stack(std::vector<Name>& names, double top) {
  double left = top;
  double right = top;
  const auto place = [](Name& name, double& bottom) {
    const double height = plot_text_height(std::max<std::size_t>(1, name.lines.size())) + 7;
    name.y = std::round(bottom + height / 2);
    bottom += height;
  };
  for (std::size_t at = 0; at < names.size(); ++at) {
    if (names[at].on_left) place(names[at], left);
    if (Name& back = names[names.size() - 1 - at]; !back.on_left) place(back, right);
  }
  return std::max(left, right);
}

}  // namespace

void write_rank_diagram(const std::filesystem::path& file, const Ranking& ranking,
                        const std::string& note) {
  const std::size_t count = ranking.methods.size();
  if (count < 2) throw InputError("a rank diagram needs at least two methods");
  std::vector<Name> names;
  double name_width = 40;
  for (const RankedMethod& method : ranking.methods) {
    names.push_back({plot_text_lines(method.name, widest_name), 2 * names.size() < count});
    for (const std::string& line : names.back().lines) {
      name_width = std::max(name_width, plot_text_width(line));
    }
  }
  const double unit = std::max(24.0, 360 / static_cast<double>(count - 1));
  const double left = std::ceil(plot_inset + name_width + 6 + arm);
  const double right = left + unit * static_cast<double>(count - 1);
  std::vector<double> on_axis(count);
  for (std::size_t at = 0; at < count; ++at) {
    on_axis[at] = left + unit * (ranking.methods[at].mean_rank - 1);
  }
  const std::vector<double> xs = fan_out(on_axis);
  const std::vector<RankGroup> groups = rank_groups(ranking);
  const std::vector<double> depths = bar_depths(groups, xs);
  const double caption_y =
      stack(names, (depths.empty() ? fan_y : std::ranges::max(depths)) + 6) + 20;

  Canvas canvas{.width = std::ceil(right + left)};
  const auto caption = plot_text_lines(caption_of(ranking, !groups.empty()),
                                       canvas.width - 2 * plot_inset, caption_size);
  canvas.height = caption_y + plot_text_height(caption.size()) - 4;
  canvas.close_with_note(note);
  draw_axis(canvas, left, unit, count);
  for (std::size_t at = 0; at < count; ++at) {
    canvas.line(on_axis[at], axis_y, xs[at], fan_y, thin);
    names[at].draw(canvas, xs[at], names[at].on_left ? left - arm : right + arm,
                   ranking.methods[at].mean_rank);
  }
  for (std::size_t at = 0; at < groups.size(); ++at) {
    canvas.line(xs[groups[at].first] - 3, depths[at], xs[groups[at].last] + 3, depths[at],
                "lw 4.5 lc rgb '#000000'");
  }
  for (std::size_t at = 0; at < caption.size(); ++at) {
    canvas.label(plot_inset, caption_y + plot_text_height(at), caption[at],
                 fmt::format("left font ',{}'", caption_size));
  }
  // Gnuplot draws labels only with a plot, so it gets one with nothing in range.
  canvas.script += "unset border\nunset tics\nplot [0:1] [0:1] -1\n";
  canvas.write(file, "");
}

}  // namespace skerry
