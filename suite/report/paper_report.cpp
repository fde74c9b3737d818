#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/table_plots.hpp"
#include "program/program.hpp"
#include "report/claims.hpp"
#include "report/reproduction.hpp"
#include "report/rivals.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

constexpr const char* introduction =
    "Skerry's runs beside two papers: Zarth and Ludermir, \"Optimization of Neural Networks "
    "Weights "
    "and Architecture: A multimodal methodology\", and Wong et al., \"Optimisation of Neural "
    "Network "
    "with Simultaneous Feature Selection and Network Prunning using Evolutionary Algorithm\". "
    "scripts/reproduce writes this page, and computes each verdict from the run files beside it.";

struct Options {
  std::string folder;
  std::vector<std::string> peers;
  std::vector<std::string> ablation;
  std::vector<std::string> kept_aside;
  std::uint64_t seed = 0;
};

Document table_section(const FilledTable& filled) {
  Document section{{Heading{filled.table.title, 3}}};
  if (filled.rows.empty()) return section.add(Paragraph{filled.table.name + " was not run."});
  return section.append(describe_table(filled.table, filled.rows));
}

Document rivals_section(const std::string& title, const std::vector<std::string>& files,
                        const std::vector<RunRecord>& runs) {
  if (files.empty()) return {};
  std::vector<std::string> names;
  for (const std::string& file : files) add_once(names, std::filesystem::path(file).filename());
  Document section{{Heading{title, 3},
                    Paragraph{fmt::format("These runs were made earlier, and are read from {}.",
                                          fmt::join(names, ", "))}}};
  return section.append(describe_rivals(runs));
}

Document plots_section(const std::filesystem::path& folder, const TableRows& paper_rows,
                       const std::vector<RunRecord>& sized_runs) {
  Document section{{Heading{"Plots", 2}}};
  const auto draw = [&](const std::string& file, const std::vector<Panel>& panels,
                        std::size_t columns, const std::string& caption,
                        const std::string& explanation) {
    if (panels.empty()) return;
    write_svg(folder / file, panels, columns);
    section.add(Paragraph{explanation}).add(Figure{file, caption});
  };
  draw(
      "spread.svg", spread_panels(paper_rows), 3, "The spread of test error",
      "The test error of every run in the papers' tables, with our mean and the published figure.");
  draw("size.svg", size_panels(sized_runs), 1, "Error against network size",
       "Mean test error, with its standard deviation, against the mean number of weights. Lower "
       "and further left is better.");
  const auto traced = std::ranges::find_if(paper_rows, [](const TableRow& row) {
    return row.dataset() == "thyroid" && row.entry.method == "island-de";
  });
  if (traced != paper_rows.end()) {
    // It has to be trained again, and the longest runs take ten times as long as most.
    std::vector<RunRecord> runs = traced->runs;
    std::ranges::stable_sort(runs, {}, &RunRecord::evaluations);
    draw("islands.svg", trace_panels(runs[(runs.size() - 1) / 2]), 1, "Cost against generation",
         "The run of island-de on thyroid of median length, with a line for each island. At each "
         "growth the "
         "smallest island goes, and a larger one starts from random weights.");
  }
  return section;
}

/// The folder may be a project's own, with a README of its own.
void check_page(const std::filesystem::path& page) {
  const std::string_view opening = std::string_view(introduction).substr(0, 20);
  if (!std::filesystem::exists(page) || read_file(page).find(opening) != std::string::npos) return;
  throw InputError("{}: this is no earlier report, and would be replaced; move it", page.string());
}

void report(const Options& options) {
  const std::filesystem::path page = std::filesystem::path(options.folder) / "README.md";
  check_page(page);
  const Reproduction reproduction = read_reproduction(options.folder, options.seed);
  TableRows rows = reproduction.paper_rows();
  std::vector<RunRecord> beyond = all_runs(reproduction.beyond.rows);
  const std::vector<RunRecord> peers = read_rivals(options.peers, beyond);
  const std::vector<RunRecord> ablation = read_rivals(options.ablation, beyond);

  Document document{{Heading{"Results"}, Paragraph{introduction}, Heading{"Verdicts", 2}}};
  document.append(describe_claims(rows))
      .add(Heading{"The papers' tables", 2})
      .add(Paragraph{table_legend});
  for (const FilledTable& filled : reproduction.paper_tables)
    document.append(table_section(filled));

  document.add(Heading{"Beyond the papers", 2}).append(table_section(reproduction.beyond));
  document.append(rivals_section("Against ordinary classifiers", options.peers, peers))
      .append(rivals_section("The memetic method without each of its parts", options.ablation,
                             ablation))
      .append(rivals_section("On data kept aside until the defaults were fixed", options.kept_aside,
                             read_all(options.kept_aside)));
  document.add(
      Paragraph{"results/beyond/README.md has the memetic method on more datasets and "
                "under five seeds, its whole ablation, and its times."});

  std::ranges::copy_if(peers, std::back_inserter(beyond),
                       [](const RunRecord& run) { return run.method != flagship_method; });
  document.append(plots_section(options.folder, rows, beyond));

  rows.insert(rows.end(), reproduction.beyond.rows.begin(), reproduction.beyond.rows.end());
  document.add(Heading{"How the runs were made", 2})
      .add(Bullets{reproduction.provenance})
      .add(Paragraph{"The settings:"})
      .add(describe_settings(rows));
  write_file(page, render(document, Format::markdown));
  fmt::print("{}", render(document, Format::text));
}

}  // namespace
}  // namespace skerry

int main(int argc, char** argv) {
  skerry::Options options;
  return skerry::run_program(
      {.name = "paper-report",
       .summary = "Judges the papers' claims, and writes all tables and plots as one report",
       .flags = {{"DIR", &options.folder, "Holds each table's --out folder, under the table's name",
                  true},
                 {"--peers", &options.peers,
                  "A run file of other classifiers, on table-beyond's folds"},
                 {"--ablation", &options.ablation, "A run file of the memetic method's variants"},
                 {"--kept-aside", &options.kept_aside,
                  "A run file of memetic or its peers on other data"}},
       .run = [&] { skerry::report(options); },
       .seed = &options.seed,
       .footer = "It prints the report, and writes it to DIR as README.md and three SVG files. It "
                 "trains one run again for its trace. --seed, if given, must be that of the runs."},
      argc, argv);
}
