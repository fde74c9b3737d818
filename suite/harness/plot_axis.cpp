// The range and the ticks of an axis.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/plot_parts.hpp"

namespace skerry {
namespace {

/// The multiples of the smallest round step, of at least `least_step`, that gives up to `most`.
std::vector<Tick> even_ticks(double low, double high, std::size_t most, double least_step) {
  const double rough = std::max(least_step, (high - low) / static_cast<double>(most));
  const double decade = std::pow(10, std::floor(std::log10(rough)));
  double step = 10 * decade;
  for (const double digit : {5, 2, 1}) {
    if (digit * decade >= rough) step = digit * decade;
  }
  std::vector<Tick> ticks;
  for (auto count = std::llround(std::ceil(low / step));; ++count) {
    const double value = static_cast<double>(count) * step;
    if (value > high) return ticks;
    ticks.push_back({value, fmt::format("{:.10g}", value)});
  }
}

/// Labels the `labelled` digits of every `stride`-th decade.
std::vector<Tick> decade_ticks(const Axis& axis, const std::vector<int>& labelled, int stride) {
  std::vector<Tick> ticks;
  for (auto decade = static_cast<int>(std::floor(axis.low)); decade <= axis.high; ++decade) {
    for (int digit = 1; digit <= (stride == 1 ? 9 : 1); ++digit) {
      const double position = decade + std::log10(digit);
      if (position < axis.low || position > axis.high) continue;
      const bool named = decade % stride == 0 && std::ranges::count(labelled, digit) > 0;
      ticks.push_back({position, named ? fmt::format("{:g}", digit * std::pow(10, decade)) : ""});
    }
  }
  return ticks;
}

std::size_t count_labels(const std::vector<Tick>& ticks) {
  return std::ranges::count_if(ticks, [](const Tick& tick) { return !tick.label.empty(); });
}

std::vector<Tick> log_ticks(const Axis& axis, std::size_t most) {
  std::vector<Tick> ticks = decade_ticks(axis, {1, 2, 5}, 1);
  if (count_labels(ticks) < 3) {
    // Over so short a range the axis is nearly linear.
    ticks = even_ticks(std::pow(10, axis.low), std::pow(10, axis.high), most, 0);
    for (Tick& tick : ticks) tick.position = std::log10(tick.position);
    return ticks;
  }
  if (count_labels(ticks) > most) ticks = decade_ticks(axis, {1, 3}, 1);
  for (int stride = 1; count_labels(ticks) > most; ++stride)
    ticks = decade_ticks(axis, {1}, stride);
  return ticks;
}

}  // namespace

double axis_position(double value, bool log) {
  return log ? std::log10(std::max(value, 0.0)) : value;
}

Axis fit_axis(const std::vector<double>& positions, bool log, std::size_t most) {
  if (positions.empty()) return {};
  const auto [low, high] = std::ranges::minmax(positions);
  double margin = (high - low) / 20;
  if (high - low <= 1e-7 * std::max(std::abs(high), log ? 1.0 : 0.0)) {
    margin = log ? 0.35 : high == 0 ? 1 : std::abs(high) / 10;
  }
  Axis axis{low - margin, high + margin};
  // Counts, such as threads, get no ticks between whole numbers.
  const bool whole = std::ranges::all_of(positions, [](double at) { return at == std::round(at); });
  axis.ticks = log ? log_ticks(axis, most) : even_ticks(axis.low, axis.high, most, whole ? 1 : 0);
  return axis;
}

}  // namespace skerry
