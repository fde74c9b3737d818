// Text and lines at given pixels, and the run of gnuplot that makes a picture of them.

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "harness/plot_parts.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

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

}  // namespace

void Canvas::label(double x, double y, std::string_view text, std::string_view options) {
  script += fmt::format("set label {} at screen {:.6f},{:.6f} {}\n", gnuplot_literal(text),
                        x / width, 1 - y / height, options);
}

void Canvas::line(double x, double y, double to_x, double to_y, std::string_view options) {
  script += fmt::format("set arrow from screen {:.6f},{:.6f} to screen {:.6f},{:.6f} nohead {}\n",
                        x / width, 1 - y / height, to_x / width, 1 - to_y / height, options);
}

void Canvas::close_with_note(std::string_view note) {
  const auto lines = plot_text_lines(note, width - 2 * plot_inset, note_size);
  double y = height + 6;
  height = std::ceil(y + plot_text_height(lines.size()));
  for (const std::string& text : lines) {
    label(plot_inset, y, text, fmt::format("left font ',{}' tc rgb '#555555'", note_size));
    y += plot_line_height;
  }
}

void Canvas::write(const std::filesystem::path& file, std::string_view data) const {
  // Gnuplot 6 warns of data that is given inside a multiplot.
  write_file(file, run_gnuplot(fmt::format(
                       "set encoding utf8\nset terminal svg size {},{} noenhanced font "
                       "'sans-serif,{}' background '#ffffff'\n{}unset key\n"
                       "set border 3 lc rgb '#555555'\nset multiplot\n{}unset multiplot\n",
                       width, height, plot_font_size, data, script)));
}

}  // namespace skerry
