#include <fmt/format.h>

#include <iostream>

#include "harness/benchmarks.hpp"
#include "harness/outputs.hpp"
#include "harness/table.hpp"
#include "harness/table_folder.hpp"
#include "harness/table_plan.hpp"
#include "program/studies.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

struct Options {
  PlanOptions plan;
  StudyOptions study;
  BenchmarkOptions benchmark;
  std::string tables;
};

std::string name_of(const Entry& entry, const PlanOptions& plan) {
  return benchmark_name(entry.dataset_name(!plan.proben1.empty()) + "/" + entry.name());
}

/// Each row that has runs, with the mean time of a run.
std::vector<BenchmarkRow> benchmark_rows(const TableRows& rows) {
  std::vector<BenchmarkRow> trained;
  for (const TableRow& row : rows) {
    if (row.runs.empty()) continue;
    const Summary error = row.summary(&RunRecord::error_percent);
    trained.push_back({row.dataset() + "/" + row.entry.name(),
                       row.summary(&RunRecord::seconds).mean,
                       {{"runs", error.count},
                        {"error", error.mean},
                        {"deviation", error.deviation},
                        {"hidden", row.summary(&RunRecord::hidden).mean}}});
  }
  return trained;
}

std::vector<Entry> select_entries(const TableSpec& table, const PlanOptions& plan) {
  std::vector<Entry> selected;
  for (const Entry& entry : table.entries) {
    if (!entry.method.empty() && benchmark_selected(name_of(entry, plan)))
      selected.push_back(entry);
  }
  if (selected.empty()) {
    throw InputError("--benchmark_filter matches no cell; --benchmark_list_tests names them");
  }
  return selected;
}

void report(const TableSpec& table, const TableRows& rows, const Options& options) {
  const std::vector<Provenance> made_by = makers_of(options.study);
  const auto page = [&](const std::filesystem::path& pictures) {
    Document document{{Heading{table.title}}, table.name};
    document.append(describe_table(table, rows));
    if (table.pictures.draw != nullptr)
      document.append(table.pictures.draw(rows, pictures, picture_note(made_by)));
    document.add(Paragraph{table_legend})
        .add(describe_makers(made_by, options.study.seed))
        .add(describe_settings(rows));
    return document;
  };
  const Document plain = page({});
  if (const std::filesystem::path folder = options.study.out; !folder.empty()) {
    write_file(folder / "table.tex", render(plain, Format::latex));
    write_file(folder / "table.csv", render({{table_figures(rows, made_by)}}, Format::csv));
    write_file(folder / "table.md", render(page(folder), Format::markdown));
  }
  report_benchmarks(benchmark_rows(rows));
  if (options.benchmark.format == "console") std::cout << '\n' << render(plain, Format::text);
}

void run(TableSpec table, const Options& options, char* program) {
  if (!options.tables.empty()) use_tables(table, options.tables);
  start_benchmarks(program, options.benchmark);
  const std::vector<Entry> entries = select_entries(table, options.plan);
  if (options.benchmark.list) {
    if (!is_reporting_rank()) return;
    for (const Entry& entry : entries) fmt::print("{}\n", name_of(entry, options.plan));
    return;
  }
  std::vector<std::string> written = table.pictures.files;
  written.insert(written.end(), {"table.md", "table.tex", "table.csv"});
  std::vector<std::string> needed = {options.benchmark.out};
  for (const Entry& entry : entries) add_once(needed, entry.file);
  check_study_outputs(options.study, written, needed);
  check_benchmark_file(options.benchmark.out, options.study.out);
  // A fault in the published figures shows now, not after the training.
  fill_table(table, {});

  std::vector<RunRecord> runs;
  for (const auto& cell : conduct_study(
           table.name, plan_cells(entries, options.plan, table.defaults), options.study)) {
    runs.insert(runs.end(), cell.begin(), cell.end());
  }
  if (is_reporting_rank()) report(table, fill_table(table, runs), options);
}

}  // namespace

int run_table(const TableSpec& table, int argc, char** argv) {
  Options options;
  options.study.trace = table.pictures.draw != nullptr;
  Command command{.name = table.name,
                  .summary = table.title,
                  .run = [&] { run(table, options, argv[0]); },
                  .seed = &options.study.seed,
                  .extras = &options.benchmark.arguments,
                  .footer =
                      "Google Benchmark's other flags work too. --benchmark_filter=REGEX picks the "
                      "cells to train."};
  for (const std::vector<Flag>& flags :
       {plan_flags(options.plan), study_flags(options.study), benchmark_flags(options.benchmark)}) {
    command.flags.insert(command.flags.end(), flags.begin(), flags.end());
  }
  if (!table.contestants.empty()) {
    command.flags.push_back({"--tables", &options.tables,
                             "A folder of CSV files to run on instead, each with its class last"});
  }
  return run_program(command, argc, argv);
}

}  // namespace skerry
