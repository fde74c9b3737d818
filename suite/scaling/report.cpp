#include "scaling/report.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <array>

#include "scaling/figures.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

struct Shown {
  std::string header;
  std::string figure;
  int decimals = 0;
};

std::string binding() {
  constexpr std::array names = {"none", "bound", "primary", "close", "spread"};
  return fmt::format("Cores available: {}. Thread binding: {}, over {} places.", usable_cores(),
                     names.at(omp_get_proc_bind()), omp_get_num_places());
}

bool is_brief(const Timings& row) {
  return scaling_figures(row).at("seconds") < 0.01;
}

/// Every table starts with the times, from which its other figures follow.
void add_table(Document& document, const std::string& heading, const std::string& note,
               const std::vector<const Timings*>& rows, std::vector<Shown> columns) {
  if (rows.empty()) return;
  columns.insert(
      columns.begin(),
      {{"threads", "threads"}, {"1 thread, s", "one_thread_seconds"}, {"seconds", "seconds"}});
  Grid grid{{"case"}};
  for (const Shown& column : columns) grid.header.push_back(column.header);
  for (const Timings* row : rows) {
    const auto figures = scaling_figures(*row);
    auto& cells = grid.rows.emplace_back(
        1, row->job.name + (row->oversubscribed() ? " (oversubscribed)" : ""));
    for (const auto& [header, figure, decimals] : columns) {
      std::string& cell = cells.emplace_back();
      if (!figures.contains(figure)) continue;
      cell = figure.ends_with("seconds") ? seconds_text(figures.at(figure))
                                         : fmt::format("{:.{}f}", figures.at(figure), decimals);
    }
  }
  grid.drop_empty_columns();
  document.add(Heading{heading, 2}).add(Paragraph{note}).add(grid);
}

}  // namespace

Document describe_scaling(std::span<const Timings> rows) {
  std::vector<const Timings*> strong;
  std::vector<const Timings*> weak;
  std::vector<const Timings*> against_processes;
  std::vector<const Timings*> widest;
  for (const Timings& row : rows) {
    (row.job.weak ? weak : strong).push_back(&row);
    if (!row.processes.empty()) against_processes.push_back(&row);
    if (row.job.weak || row.threads == 1 || row.oversubscribed()) continue;
    if (!widest.empty() && widest.back()->job.name == row.job.name) widest.pop_back();
    if (scaling_figures(row).contains("projected_speedup_64")) widest.push_back(&row);
  }
  Document document{{Paragraph{binding()}}};
  if (rows.empty()) return document;
  document.add(Paragraph{fmt::format(
      "Repeats: {}. A time is their median, and the speed-up is the first time over the second. "
      "The deviation is that of the repeats' own speed-ups. Every timing gave the checksum of one "
      "thread, so it found the same networks.",
      rows[0].seconds.size())});
  if (std::ranges::any_of(rows, is_brief)) {
    document.add(
        Paragraph{"A time under 0.01 s says more about starting threads and processes "
                  "than about training. Give such a job more rows or a longer search."});
  }
  const std::vector<Shown> columns = {{"speed-up", "speedup", 2},
                                      {"deviation", "speedup_deviation", 2},
                                      {"efficiency %", "efficiency_percent"},
                                      {"serial fraction %", "serial_percent", 1},
                                      {"checksum", "checksum"}};
  add_table(document, "Strong scaling",
            "The same job on each count. The serial fraction is Karp and Flatt's. Skerry starts no "
            "more threads than there are cores.",
            strong, columns);
  add_table(document, "Against independent processes",
            "As many processes as threads each did the whole job. At 100%, the threads get as much "
            "done in a second as the processes, which share nothing.",
            against_processes,
            {{"processes, s", "processes_seconds"}, {"% of processes", "percent_of_processes"}});
  add_table(document, "Weak scaling",
            "The population of the run, or the runs of the table, grow with the threads. The "
            "speed-up and the checksum are against one thread doing the same larger job.",
            weak, columns);
  add_table(document, "Projection to 64 cores",
            "Not measured: Amdahl's law on the serial fraction. It leaves out memory bandwidth, "
            "distant cores, and that a job needs enough work for so many threads.",
            widest,
            {{"serial fraction %", "serial_percent", 1},
             {"projected speed-up", "projected_speedup_64", 1}});
  return document;
}

}  // namespace skerry
