#include "harness/convergence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "harness/convergence_plots.hpp"

namespace skerry {
namespace {

constexpr const char* explanation =
    "A dataset's easy, middle and hard targets are the upper quartile, median and lower quartile "
    "of "
    "the final costs of all its runs, rounded up to three digits, so they depend on which methods "
    "ran. Each has the percentage of runs that reached it, and the expected evaluations to reach "
    "it (ERT): what all runs spent until they reached it or ended, divided by the number that "
    "reached it. ERT is blank if none did. A trace keeps about 20 points a decade, so it can "
    "show a target as reached a little late.";

std::vector<CostTrace> traces_of(const TableRow& row) {
  std::vector<CostTrace> traces;
  for (const RunRecord& run : row.runs) {
    CostTrace trace = run.trace;
    std::erase_if(trace, [](const Milestone& one) { return !std::isfinite(one.training_cost); });
    if (!trace.empty()) traces.push_back(std::move(trace));
  }
  return traces;
}

TracedStudy gather(const TableRows& rows) {
  TracedStudy study;
  for (const TableRow& row : rows) {
    std::vector<CostTrace> traces = traces_of(row);
    if (traces.empty()) continue;
    add_once(study.methods, row.entry.label());
    const auto method = std::ranges::find(study.methods, row.entry.label()) - study.methods.begin();
    auto dataset = std::ranges::find(study.datasets, row.dataset(), &TracedDataset::name);
    if (dataset == study.datasets.end()) dataset = study.datasets.insert(dataset, {row.dataset()});
    std::ranges::move(traces, std::back_inserter(dataset->runs[static_cast<std::size_t>(method)]));
  }
  for (TracedDataset& dataset : study.datasets) {
    std::vector<double> final_costs;
    for (const auto& [method, runs] : dataset.runs) {
      for (const CostTrace& run : runs) final_costs.push_back(run.back().training_cost);
    }
    dataset.targets = choose_targets(final_costs);
  }
  return study;
}

Grid target_grid(const TracedStudy& study) {
  Grid grid{.header = {"dataset", "targets", "method", "runs"},
            .caption =
                "The percentage of runs that reached each target of training cost, and the "
                "expected evaluations to reach it (ERT)"};
  for (const std::string name : target_names) {
    grid.header.insert(grid.header.end(), {name + " %", name + " ERT"});
  }
  for (const TracedDataset& dataset : study.datasets) {
    const std::string targets = fmt::format("{:g}", fmt::join(dataset.targets, ", "));
    for (const auto& [method, runs] : dataset.runs) {
      grid.rows.push_back(
          {dataset.name, targets, study.methods[method], fmt::to_string(runs.size())});
      for (const double target : dataset.targets) {
        const auto [share, expected] = attainment(runs, target);
        grid.rows.back().push_back(fmt::format("{:.1f}", 100 * share));
        grid.rows.back().push_back(expected ? fmt::format("{:.0f}", *expected) : "");
      }
    }
  }
  return grid;
}

}  // namespace

Document describe_convergence(const TableRows& rows, const std::filesystem::path& folder,
                              const std::string& note) {
  const TracedStudy study = gather(rows);
  Document document;
  if (study.datasets.empty()) return document;
  const char* cost = is_regression(rows)
                         ? "100 times the mean squared error over the target's variance"
                         : "the percentage misclassified plus 100 times the mean squared error";
  document.add(Paragraph{fmt::format("The training cost is {}. {}", cost, explanation)})
      .add(target_grid(study));
  if (folder.empty()) return document;

  const Figure costs{"convergence.svg", "Training cost against evaluations"};
  const Figure targets{"targets.svg", "The share of runs that have reached a target cost"};
  write_cost_curves(folder / costs.file, study, note);
  write_target_curves(folder / targets.file, study, note);
  return document.add(costs).add(targets);
}

}  // namespace skerry
