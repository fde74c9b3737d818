#include "scaling/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/plot.hpp"
#include "scaling/figures.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

constexpr const char* summary_file = "scaling.csv";
constexpr const char* repeats_file = "scaling-repeats.csv";
constexpr const char* plot_file = "scaling.svg";

constexpr std::array summary_figures = {
    "one_thread_seconds", "seconds",           "seconds_deviation",    "speedup",
    "speedup_deviation",  "speedup_lowest",    "speedup_highest",      "efficiency_percent",
    "serial_percent",     "processes_seconds", "percent_of_processes", "projected_speedup_64"};

std::vector<std::string> shared_header() {
  return {"scaling", "job",     "dataset", "method",         "settings", "runs",
          "seed",    "threads", "cores",   "oversubscribed", "checksum"};
}

std::vector<std::string> shared_cells(const Timings& row, std::uint64_t seed) {
  const ScalingJob& job = row.job;
  std::vector<std::string> cells = {job.kind(), job.name, job.dataset, job.method, job.settings};
  for (const std::uint64_t number : std::array<std::uint64_t, 6>{
           job.runs, seed, row.threads, row.cores, row.oversubscribed(), row.checksum}) {
    cells.push_back(fmt::to_string(number));
  }
  return cells;
}

Grid summary_grid(std::span<const Timings> rows, std::uint64_t seed) {
  Grid grid{shared_header()};
  grid.header.emplace_back("repeats");
  grid.header.insert(grid.header.end(), summary_figures.begin(), summary_figures.end());
  for (const Timings& row : rows) {
    auto& cells = grid.rows.emplace_back(shared_cells(row, seed));
    cells.push_back(fmt::to_string(row.seconds.size()));
    const auto figures = scaling_figures(row);
    for (const char* name : summary_figures) {
      cells.push_back(figures.contains(name) ? fmt::format("{:.6g}", figures.at(name)) : "");
    }
  }
  return grid;
}

Grid repeats_grid(std::span<const Timings> rows, std::uint64_t seed) {
  Grid grid{shared_header()};
  grid.header.insert(grid.header.end(),
                     {"repeat", "one_thread_seconds", "seconds", "processes_seconds"});
  for (const Timings& row : rows) {
    for (std::size_t repeat = 0; repeat < row.seconds.size(); ++repeat) {
      auto& cells = grid.rows.emplace_back(shared_cells(row, seed));
      cells.push_back(fmt::to_string(repeat));
      for (const auto* times : {&row.one_thread, &row.seconds, &row.processes}) {
        cells.push_back(times->empty() ? "" : fmt::to_string(times->at(repeat)));
      }
    }
  }
  return grid;
}

Panel speedup_panel(const std::string& kind, std::span<const Timings> rows) {
  Panel panel{kind + " scaling", "threads", "speed-up"};
  double most = 1;
  for (const Timings& row : rows) {
    if (row.job.kind() != kind) continue;
    if (panel.series.empty() || panel.series.back().name != row.job.name) {
      panel.series.push_back({row.job.name, {}, PlotStyle::error_bars});
    }
    auto figures = scaling_figures(row);
    panel.series.back().points.push_back(
        {figures["threads"], figures["speedup"], figures["speedup_deviation"]});
    most = std::max(most, figures["threads"]);
  }
  if (panel.series.empty()) return panel;
  const double cores = std::min(most, static_cast<double>(rows[0].cores));
  panel.series.push_back({"ideal", {{1, 1}, {cores, cores}, {most, cores}}, PlotStyle::dashes, 1});
  return panel;
}

}  // namespace

std::vector<std::string> scaling_files() {
  return {summary_file, repeats_file, plot_file};
}

Figure write_scaling_files(const std::filesystem::path& folder, std::span<const Timings> rows,
                           std::uint64_t seed) {
  write_file(folder / summary_file, render({{summary_grid(rows, seed)}}, Format::csv));
  write_file(folder / repeats_file, render({{repeats_grid(rows, seed)}}, Format::csv));
  std::vector<Panel> panels = {speedup_panel("strong", rows), speedup_panel("weak", rows)};
  std::erase_if(panels, [](const Panel& panel) { return panel.series.empty(); });
  write_svg(folder / plot_file, panels, panels.size(),
            "Ratios of median times; a bar is the standard deviation of the repeats' speed-ups.");
  return {plot_file, "Speed-up against threads"};
}

}  // namespace skerry
