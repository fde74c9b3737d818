#include "bench/scaling_report.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <array>

#include "harness/plot.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

constexpr double projected_cores = 64;

std::string job_of(const CaseResult& one) {
  return one.label.substr(0, one.label.rfind('/'));
}

std::string binding() {
  constexpr std::array names = {"none", "bound", "primary", "close", "spread"};
  return fmt::format("Cores available: {}. Thread binding: {}, over {} places.", usable_cores(),
                     names.at(omp_get_proc_bind()), omp_get_num_places());
}

Panel speedup_panel(const std::string& title, const std::vector<CaseResult>& cases) {
  Panel panel{title, "threads", "speed-up"};
  double most = 1;
  for (const CaseResult& one : cases) {
    if (panel.series.empty() || panel.series.back().name != job_of(one)) {
      panel.series.push_back({job_of(one), {}, PlotStyle::error_bars});
    }
    const Figures& figures = one.figures;
    panel.series.back().points.push_back(
        {figures.at("threads"), figures.at("speedup"), figures.at("spread")});
    most = std::max(most, figures.at("threads"));
  }
  const double cores = std::min(most, static_cast<double>(usable_cores()));
  panel.series.push_back({"ideal", {{1, 1}, {cores, cores}, {most, cores}}, PlotStyle::dashes, 1});
  return panel;
}

/// Amdahl's law, from the serial fraction at the most threads that each had a core.
std::vector<CaseResult> project(const std::vector<CaseResult>& cases) {
  std::map<std::string, Figures> widest;
  for (const CaseResult& one : cases) {
    if (!one.figures.contains("serial") || one.figures.at("oversubscribed") != 0) continue;
    Figures& figures = widest[job_of(one)];
    if (figures["threads"] < one.figures.at("threads")) figures = one.figures;
  }
  std::vector<CaseResult> projections;
  for (auto& [job, figures] : widest) {
    const double serial = std::max(figures.at("serial") / 100, 0.0);
    figures["projected"] = 1 / (serial + (1 - serial) / projected_cores);
    projections.push_back({job, figures});
  }
  return projections;
}

}  // namespace

Document describe_scaling(const Measurements& measurements, const BenchOptions& options) {
  Measurements shown = measurements;
  std::vector<Panel> panels;
  for (const std::string group : {"strong", "weak"}) {
    if (!shown.contains(group)) continue;
    panels.push_back(speedup_panel(group + " scaling", shown[group]));
    for (CaseResult& one : shown[group]) {
      one.label = job_of(one) + (one.figures.at("oversubscribed") != 0 ? " (oversubscribed)" : "");
    }
  }
  if (shown.contains("strong")) {
    if (auto rows = project(measurements.at("strong")); !rows.empty()) shown["projection"] = rows;
  }

  std::vector<FigureColumn> columns = {
      {"threads", "threads", 0}, {"checksum", "checksum", 0}, {"seconds", "seconds", 3},
      {"speed-up", "speedup"},   {"deviation", "spread"},     {"efficiency %", "efficiency", 0}};
  Document weak;
  add_group(weak, shown, "weak", "Weak scaling",
            "The population of the run, or the runs of the table, grow with the threads. The "
            "speed-up and the checksum are against one thread doing the same larger job.",
            columns);
  columns.push_back({"serial fraction %", "serial", 1});
  columns.push_back({"% of processes", "of_processes", 0});
  Document document{{Paragraph{binding()}}};
  add_group(
      document, shown, "strong", "Strong scaling",
      "The same job on each count, timed in turn with one thread. The serial fraction is Karp "
      "and Flatt's. The last column compares with as many independent processes. A single run "
      "starts no more threads than there are cores.",
      columns);
  document.append(weak);
  add_group(document, shown, "projection", "Projection to 64 cores",
            "Not measured: Amdahl's law on the serial fraction above. It leaves out memory "
            "bandwidth, distant cores, and that a job needs enough work for so many threads.",
            {{"from threads", "threads", 0}, {"projected speed-up", "projected", 0}});
  add_group(document, shown, "growth", "Ten times the size",
            "Against 10,000 rows, 20 inputs and 30 networks, on one thread. Memory is the heap "
            "that training holds.",
            {{"times the time", "time", 1}, {"times the memory", "memory", 1}});
  if (!options.out.empty() && !panels.empty()) {
    write_svg(std::filesystem::path(options.out) / "scaling.svg", panels, panels.size());
    document.add(Figure{"scaling.svg", "Speed-up against threads"});
  }
  return document;
}

}  // namespace skerry
