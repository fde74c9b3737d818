#include "harness/plot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <stdexcept>

#include "harness/document.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

// After black and grey come Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array palette = {"000000", "999999", "0072b2", "d55e00", "009e73",
                                "cc79a7", "e69f00", "56b4e9", "882255", "999933"};
constexpr std::size_t greys = 2;

/// In the order of PlotStyle.
constexpr std::array styles = {"1:2 with lines lw 2",
                               "1:2 with lines lw 1.5 dt 2",
                               "1:2 with points pt 7 ps 0.9",
                               "1:2 with points pt 7 ps 0.5",
                               "1:2 with points pt 12 ps 1.6 lw 2",
                               "1:2 with linespoints lw 2 pt 7 ps 0.7",
                               "1:2:3 with yerrorlines lw 2 pt 7 ps 0.7"};

/// In single quotes gnuplot substitutes neither commands nor macros. What it would still interpret
/// becomes a character reference, which it passes on to the SVG.
std::string literal(std::string_view text) {
  std::string result = "'";
  for (const char character : on_one_line(text)) {
    if (std::string_view("'&%\\").find(character) == std::string_view::npos) {
      result += character;
    } else {
      result += fmt::format("&#x{:x};", character);
    }
  }
  return result + "'";
}

std::string axes_script(const Panel& panel) {
  std::string script = fmt::format(
      "reset\nset border 3 lc '#555555'\nset tics nomirror out\nset grid ytics lt 1 lc '#e8e8e8'\n"
      "set key below Left reverse samplen 2 height 1\nset title {} font ',15'\nset xlabel {}\n"
      "set ylabel {}\n",
      literal(panel.title), literal(panel.x_label), literal(panel.y_label));
  if (panel.log_x) script += "set logscale x\n";
  if (panel.log_y) script += "set logscale y\n";
  if (panel.categories.empty()) return script;
  std::vector<std::string> tics;
  tics.reserve(panel.categories.size());
  for (const std::string& category : panel.categories) {
    tics.push_back(fmt::format("{} {}", literal(category), tics.size()));
  }
  return script + fmt::format("set xtics rotate by 35 right ({})\nset xrange [-0.6:{}.6]\n",
                              fmt::join(tics, ", "), tics.size() - 1);
}

std::string panel_script(const Panel& panel) {
  std::vector<std::string> plots;
  std::string data;
  for (const PlotSeries& series : panel.series) {
    if (series.points.empty()) continue;
    std::size_t colour = series.colour.value_or(greys + plots.size());
    if (colour >= greys) colour = greys + (colour - greys) % (palette.size() - greys);
    plots.push_back(fmt::format(
        "'-' using {} lc '#{}{}' title {}", styles.at(static_cast<std::size_t>(series.style)),
        series.style == PlotStyle::cloud ? "90" : "", palette.at(colour), literal(series.name)));
    for (const auto& [x, y, spread] : series.points)
      data += fmt::format("{} {} {}\n", x, y, spread);
    data += "e\n";
  }
  if (plots.empty()) throw InputError("the plot '{}' has no points", panel.title);
  return fmt::format("{}plot {}\n{}", axes_script(panel), fmt::join(plots, ", "), data);
}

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

}  // namespace

void write_svg(const std::filesystem::path& file, const std::vector<Panel>& panels,
               std::size_t columns) {
  columns = std::max<std::size_t>(1, std::min(columns, panels.size()));
  const std::size_t rows = (panels.size() + columns - 1) / columns;
  std::string script = fmt::format(
      "set encoding utf8\nset terminal svg size {},{} noenhanced font 'sans-serif,13' "
      "background '#ffffff'\nset multiplot layout {},{}\n",
      std::max<std::size_t>(840, 420 * columns), 420 * rows, rows, columns);
  for (const Panel& panel : panels) script += panel_script(panel);
  write_file(file, run_gnuplot(script + "unset multiplot\n"));
}

}  // namespace skerry
