// The colours and marks that tell series apart.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "harness/plot_parts.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

// After black and grey come Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array<unsigned, 10> first_colours = {0x000000, 0x999999, 0x0072b2, 0xd55e00,
                                                    0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9,
                                                    0x882255, 0x999933};

/// Lightness and two axes of hue, in which distance is roughly the difference that one sees.
using Appearance = std::array<double, 3>;

Appearance appearance(unsigned rgb) {
  const double red = rgb >> 16U;
  const double green = rgb >> 8U & 0xFFU;
  const double blue = rgb & 0xFFU;
  return {0.3 * red + 0.59 * green + 0.11 * blue, 0.5 * (red - green),
          0.3 * ((red + green) / 2 - blue)};
}

/// Each colour after the first few is the one furthest from all before it.
class Palette {
 public:
  Palette() {
    for (unsigned digits = 0; digits < 0x1000; ++digits) {
      // Each channel stays clear of its ends, where colours glare.
      const unsigned rgb =
          0x141414 + 13 * ((digits & 0xF00U) << 8U | (digits & 0xF0U) << 4U | (digits & 0xFU));
      const double lightness = appearance(rgb)[0];
      // Any other would be lost on white, or be taken for black.
      if (lightness > 50 && lightness < 180) candidates_.push_back({rgb});
    }
    for (const unsigned rgb : first_colours) take(rgb);
  }

  unsigned at(std::size_t index) {
    while (colours_.size() <= index) {
      const Candidate furthest = std::ranges::max(candidates_, {}, &Candidate::distance);
      if (furthest.distance == 0) throw InputError("a plot has more series than there are colours");
      take(furthest.rgb);
    }
    return colours_[index];
  }

 private:
  struct Candidate {
    unsigned rgb = 0;
    double distance = std::numeric_limits<double>::infinity();
  };

  void take(unsigned rgb) {
    colours_.push_back(rgb);
    const Appearance taken = appearance(rgb);
    for (Candidate& candidate : candidates_) {
      const Appearance own = appearance(candidate.rgb);
      candidate.distance = std::min(
          candidate.distance, std::hypot(own[0] - taken[0], own[1] - taken[1], own[2] - taken[2]));
    }
  }

  std::vector<unsigned> colours_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::string palette_colour(std::size_t index) {
  thread_local Palette palette;
  return fmt::format("{:06x}", palette.at(index));
}

Pen pen_of(const PlotSeries& series) {
  const std::size_t index = series.colour.value_or(0);
  // Among many colours some look alike, so the later ones get squares, triangles and diamonds.
  constexpr std::array shapes = {5, 9, 11, 13};
  const int shape = index < first_colours.size() ? 7 : shapes.at(index % shapes.size());
  const std::string colour = fmt::format(
      "lc rgb '#{}{}'", series.style == PlotStyle::cloud ? "90" : "", palette_colour(index));
  const auto point = [&](double size) { return fmt::format("pt {} ps {}", shape, size); };
  // Curves cross and run together, so there the later colours get dashes too.
  const char* curve = index < first_colours.size() ? "lw 2" : "lw 2 dt (7,3)";
  switch (series.style) {
    case PlotStyle::band:
    case PlotStyle::whiskers:
      if (series.points.size() == 1) return {colour, "", point(0.9)};
      return {colour, curve, series.style == PlotStyle::whiskers ? point(0.55) : ""};
    case PlotStyle::steps:
      return {colour, curve, ""};
    case PlotStyle::line:
      return {colour, "lw 2", ""};
    case PlotStyle::dashes:
      return {colour, "lw 1.5 dt 2", ""};
    case PlotStyle::points:
      return {colour, "", point(0.9)};
    case PlotStyle::cloud:
      return {colour, "", point(0.5)};
    case PlotStyle::diamonds:
      return {colour, "", "pt 12 ps 1.6 lw 2"};
    default:
      return {colour, "lw 2", point(0.8)};
  }
}

}  // namespace skerry
