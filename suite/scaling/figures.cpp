#include "scaling/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/number.hpp"
#include "scaling/timing.hpp"
#include "skerry/stats/t_test.hpp"

namespace skerry {
namespace {

constexpr double projected_cores = 64;

double printed_median(const std::vector<double>& times) {
  return parse_number<double>(seconds_text(median(times))).value_or(0);
}

void add_spread(std::map<std::string, double>& figures, const Timings& timings) {
  figures["seconds_deviation"] = summarize(timings.seconds).deviation;
  if (timings.threads == 1) return;
  std::vector<double> speedups(timings.seconds.size());
  std::ranges::transform(timings.one_thread, timings.seconds, speedups.begin(), std::divides{});
  figures["speedup_deviation"] = summarize(speedups).deviation;
  figures["speedup_lowest"] = std::ranges::min(speedups);
  figures["speedup_highest"] = std::ranges::max(speedups);
}

}  // namespace

std::map<std::string, double> scaling_figures(const Timings& timings) {
  const auto threads = static_cast<double>(timings.threads);
  const double one_thread = printed_median(timings.one_thread);
  const double seconds = printed_median(timings.seconds);
  const double speedup = one_thread / seconds;
  std::map<std::string, double> figures = {{"threads", threads},
                                           {"oversubscribed", timings.oversubscribed()},
                                           {"checksum", timings.checksum},
                                           {"one_thread_seconds", one_thread},
                                           {"seconds", seconds},
                                           {"speedup", speedup},
                                           {"efficiency_percent", 100 * speedup / threads}};
  if (timings.seconds.size() > 1) add_spread(figures, timings);
  if (!timings.processes.empty()) {
    const double processes = figures["processes_seconds"] = printed_median(timings.processes);
    figures["percent_of_processes"] = 100 * processes / threads / seconds;
  }
  if (timings.threads == 1 || timings.job.weak) return figures;

  // Karp and Flatt, 1990.
  const double serial = (1 / speedup - 1 / threads) / (1 - 1 / threads);
  figures["serial_percent"] = 100 * serial;
  if (!timings.oversubscribed() && threads < projected_cores) {
    const double share = std::clamp(serial, 0.0, 1.0);
    figures["projected_speedup_64"] = 1 / (share + (1 - share) / projected_cores);
  }
  return figures;
}

std::string seconds_text(double seconds) {
  const auto magnitude = static_cast<int>(std::floor(std::log10(std::max(seconds, 1e-9))));
  return fmt::format("{:.{}f}", seconds, std::max(3 - magnitude, 0));
}

}  // namespace skerry
