#include "harness/attainment.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

namespace skerry {
namespace {

CostQuartiles quartiles_of(std::span<const CostTrace> runs, std::uint64_t evaluations) {
  std::vector<double> costs;
  for (const CostTrace& run : runs) costs.push_back(cost_after(run, evaluations));
  return {static_cast<double>(evaluations), quantile(costs, 0.25), quantile(costs, 0.5),
          quantile(costs, 0.75)};
}

/// Up, so that a run which ended on the quartile itself reaches the target.
double round_up(double cost) {
  if (cost <= 0) return 0;
  const double scale = std::pow(10, std::min(300.0, 2 - std::floor(std::log10(cost))));
  const double digits = std::round(cost * scale);
  return (digits / scale < cost ? digits + 1 : digits) / scale;
}

}  // namespace

double cost_after(const CostTrace& trace, std::uint64_t evaluations) {
  const auto later = std::ranges::upper_bound(trace, evaluations, {}, &Milestone::evaluations);
  return later == trace.begin() ? HUGE_VAL : std::prev(later)->training_cost;
}

std::optional<std::uint64_t> evaluations_to(const CostTrace& trace, double target) {
  for (const auto& [evaluations, cost] : trace) {
    if (cost <= target) return evaluations;
  }
  return std::nullopt;
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                   place - std::floor(place));
}

std::uint64_t longest_run(std::span<const CostTrace> runs) {
  std::uint64_t longest = 0;
  for (const CostTrace& run : runs) longest = std::max(longest, run.back().evaluations);
  return longest;
}

std::vector<CostQuartiles> quartile_curve(std::span<const CostTrace> runs) {
  const std::uint64_t end = longest_run(runs);
  std::uint64_t at = 0;
  std::vector<double> starts;
  for (const CostTrace& run : runs) {
    at = std::max(at, run.front().evaluations);
    starts.push_back(static_cast<double>(run.front().evaluations));
  }
  std::vector<CostQuartiles> curve;
  // Twenty steps of an eighth make about a decade.
  for (; at < end; at += std::clamp<std::uint64_t>(at / 8, 1, end - at)) {
    curve.push_back(quartiles_of(runs, at));
  }
  curve.push_back(quartiles_of(runs, end));
  if (std::ranges::all_of(runs, [](const CostTrace& run) { return run.size() == 1; })) {
    curve.back().evaluations = quantile(starts, 0.5);
  }
  return curve;
}

Targets choose_targets(const std::vector<double>& final_costs) {
  const auto target = [&](double share) { return round_up(quantile(final_costs, share)); };
  return {target(0.75), target(0.5), target(0.25)};
}

Attainment attainment(std::span<const CostTrace> runs, double target) {
  double spent = 0;
  double reached = 0;
  for (const CostTrace& run : runs) {
    const auto needed = evaluations_to(run, target);
    spent += static_cast<double>(needed.value_or(run.back().evaluations));
    if (needed) ++reached;
  }
  if (reached == 0) return {};
  return {reached / static_cast<double>(runs.size()), spent / reached};
}

std::vector<ShareStep> share_reached(std::span<const Attempts> pool) {
  std::map<std::uint64_t, double> rises;
  for (const auto& [runs, target] : pool) {
    for (const CostTrace& run : runs) {
      if (const auto needed = evaluations_to(run, target)) {
        rises[*needed] += 1 / static_cast<double>(runs.size() * pool.size());
      }
    }
  }
  std::vector<ShareStep> steps;
  double share = 0;
  for (const auto& [evaluations, rise] : rises) {
    share += rise;
    steps.push_back({evaluations, share});
  }
  return steps;
}

}  // namespace skerry
