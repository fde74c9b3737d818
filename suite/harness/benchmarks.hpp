#pragma once

// Google Benchmark names, selects and reports a table's cells. It does not run them, because the
// runs of all cells share one pool.

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "program/program.hpp"

namespace skerry {

struct BenchmarkOptions {
  // Google Benchmark keeps these three to itself, and they matter before it runs.
  bool list = false;
  std::string format = "console";
  std::string out;
  /// Its other flags.
  std::vector<std::string> arguments;
};

std::vector<Flag> benchmark_flags(BenchmarkOptions& options);

/// Throws InputError for an unknown flag or value.
void start_benchmarks(char* program, const BenchmarkOptions& options);

/// Throws InputError unless `file` is empty, can be written, or lies in the folder `made_later`.
void check_benchmark_file(const std::filesystem::path& file,
                          const std::filesystem::path& made_later);

/// Adds what Google Benchmark adds to a name: `/iterations:1/manual_time`.
std::string benchmark_name(const std::string& name);

/// Whether --benchmark_filter takes that name.
bool benchmark_selected(const std::string& name);

struct BenchmarkRow {
  std::string name;
  double seconds = 0;
  std::map<std::string, double> counters;
};

/// Reports each row as one iteration.
void report_benchmarks(const std::vector<BenchmarkRow>& rows);

}  // namespace skerry
