#include "bench/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "harness/benchmarks.hpp"
#include "harness/makers.hpp"
#include "harness/outputs.hpp"
#include "harness/table_plan.hpp"
#include "program/standard_error.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "study/provenance.hpp"

namespace skerry {
namespace {

void run(const Bench& bench, const BenchOptions& options, const BenchmarkOptions& benchmark,
         char* program) {
  start_benchmarks(program, benchmark);
  std::vector<Case> cases = bench.cases(options);
  std::erase_if(cases,
                [](const Case& one) { return !benchmark_selected(benchmark_name(one.name)); });
  if (cases.empty()) {
    throw InputError("--benchmark_filter matches no case; --benchmark_list_tests names them");
  }
  if (benchmark.list) {
    for (const Case& one : cases) fmt::print("{}\n", benchmark_name(one.name));
    return;
  }
  std::error_code error;
  if (!options.out.empty() && !std::filesystem::create_directories(options.out, error) && error) {
    throw InputError("--out {}: {}", options.out, error.message());
  }
  const std::filesystem::path folder = options.out;
  const std::filesystem::path page = folder / (bench.name + ".md");
  const auto inputs = bench.inputs != nullptr ? *bench.inputs : std::vector<std::string>();
  check_output(benchmark.out, inputs);
  if (!folder.empty()) {
    check_output(page, inputs);
    for (const std::string& name : bench.outputs) check_output(folder / name, inputs);
  }

  Measurements measurements;
  std::vector<BenchmarkRow> rows;
  for (const Case& one : cases) {
    print_to_stderr("[{}/{}] {}\n", rows.size() + 1, cases.size(), one.name);
    const Figures figures = one.measure();
    const std::size_t slash = one.name.find('/');
    measurements[one.name.substr(0, slash)].push_back({one.name.substr(slash + 1), figures});
    rows.push_back({one.name, figures.at("seconds"), figures});
  }
  Document document{{Heading{bench.summary}}};
  if (options.quick)
    document.add(Paragraph{"A quick run: too short for its figures to be quoted."});
  document.append(bench.describe(measurements, options))
      .add(describe_makers(std::array{provenance()}, options.seed));
  if (!options.out.empty()) write_file(page, render(document, Format::markdown));
  report_benchmarks(rows);
  if (benchmark.format == "console") std::cout << '\n' << render(document, Format::text);
}

}  // namespace

int run_bench(const Bench& bench, int argc, char** argv) {
  BenchOptions options;
  BenchmarkOptions benchmark;
  Command command{
      .name = bench.name,
      .summary = bench.summary,
      .flags = {{"--quick", &options.quick, "Only check that the benchmark works, in seconds"},
                {"--out", &options.out, "Folder for the report as Markdown, and any plot or CSV"},
                proben1_flag(options.proben1)},
      .run = [&] { run(bench, options, benchmark, argv[0]); },
      .seed = &options.seed,
      .extras = &benchmark.arguments,
      .footer = "Google Benchmark's other flags work too. --benchmark_filter=REGEX picks cases."};
  for (const std::vector<Flag>& flags : {bench.flags, benchmark_flags(benchmark)}) {
    command.flags.insert(command.flags.end(), flags.begin(), flags.end());
  }
  return run_program(command, argc, argv);
}

std::vector<double> race(const std::vector<std::function<void()>>& contestants, double budget) {
  std::vector<std::vector<double>> laps(contestants.size());
  double spent = 0;
  do {
    for (std::size_t at = 0; at < laps.size(); ++at) {
      spent += laps[at].emplace_back(seconds_of(contestants[at]));
    }
  } while (spent < budget);
  std::vector<double> medians(laps.size());
  std::ranges::transform(laps, medians.begin(), median);
  return medians;
}

void add_group(Document& document, const Measurements& measurements, const std::string& group,
               const std::string& heading, const std::string& note,
               const std::vector<FigureColumn>& columns) {
  if (!measurements.contains(group)) return;
  Grid grid{{"case"}, {}};
  for (const FigureColumn& column : columns) grid.header.push_back(column.header);
  for (const auto& [label, figures] : measurements.at(group)) {
    std::vector<std::string>& row = grid.rows.emplace_back(1, label);
    for (const auto& [header, figure, decimals] : columns) {
      row.push_back(figures.contains(figure) ? fmt::format("{:.{}f}", figures.at(figure), decimals)
                                             : "");
    }
  }
  document.add(Heading{heading, 2}).add(Paragraph{note}).add(grid);
}

}  // namespace skerry
