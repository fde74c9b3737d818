#include "harness/benchmarks.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <regex>

#include "harness/outputs.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

void report_row(benchmark::State& state, const BenchmarkRow* row) {
  while (state.KeepRunning()) state.SetIterationTime(row->seconds);
  for (const auto& [name, value] : row->counters) state.counters[name] = value;
}

}  // namespace

std::vector<Flag> benchmark_flags(BenchmarkOptions& options) {
  return {{"--benchmark_list_tests", &options.list, "List the cells, and train nothing"},
          {"--benchmark_format", &options.format, "console, json or csv; console adds the table"},
          {"--benchmark_out", &options.out, "Also write Google Benchmark's report to this file"}};
}

void start_benchmarks(char* program, const BenchmarkOptions& options) {
  std::vector<std::string> arguments = {"--benchmark_format=" + options.format,
                                        "--benchmark_out=" + options.out};
  arguments.insert(arguments.end(), options.arguments.begin(), options.arguments.end());
  // It keeps the pointer to the program's name.
  std::vector<char*> argv = {program};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  auto argc = static_cast<int>(argv.size());
  argv.push_back(nullptr);
  // Left alone, it answers a bad value with its help and exit code 0.
  benchmark::Initialize(&argc, argv.data(), [] {
    throw InputError("a --benchmark_ flag for a format, colour or time unit has an unknown value");
  });
  if (argc > 1) throw InputError("unknown argument '{}'; see --help", argv[1]);
}

void check_benchmark_file(const std::filesystem::path& file,
                          const std::filesystem::path& made_later) {
  if (!same_file(file.parent_path(), made_later)) check_output(file, {});
}

std::string benchmark_name(const std::string& name) {
  return name + "/iterations:1/manual_time";
}

bool benchmark_selected(const std::string& name) {
  const std::string filter = benchmark::GetBenchmarkFilter();
  if (filter.empty() || filter == "all") return true;
  const bool negated = filter.starts_with('-');
  try {
    const std::regex pattern(filter.substr(negated ? 1 : 0), std::regex::extended);
    return std::regex_search(name, pattern) != negated;
  } catch (const std::regex_error& error) {
    throw InputError("--benchmark_filter '{}' is no regular expression: {}", filter, error.what());
  }
}

void report_benchmarks(const std::vector<BenchmarkRow>& rows) {
  for (const BenchmarkRow& row : rows) {
    benchmark::RegisterBenchmark(row.name.c_str(), report_row, &row)
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}

}  // namespace skerry
