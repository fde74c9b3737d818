#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skerry/study/record.hpp"

namespace skerry {

struct RunFile {
  /// A column that the file lacks, or an empty cell in one that is not required, is 0 or empty.
  std::vector<RunRecord> runs;
  /// The line on which each run stands.
  std::vector<std::size_t> lines;
  /// The header, for telling a column of zeros from one that is absent.
  std::vector<std::string> columns;

  bool has(std::string_view column) const;
};

/// Reads our runs.csv or another tool's. Only `dataset`, `method`, `repeat`, `fold`, `train_rows`,
/// `test_rows` and `test_errors` are required, in any order; unknown columns are ignored. Throws
/// InputError with the file and line for a missing column, a non-number or an impossible count.
RunFile read_runs(const std::filesystem::path& path);

/// As read_runs, with `source` standing for the file in messages.
RunFile parse_runs(const std::string& text, const std::string& source);

/// The first line of runs.csv, and the lines that follow it. Numbers read back exactly.
std::string runs_header();
std::string runs_lines(std::span<const RunRecord> runs);

}  // namespace skerry
