#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "skerry/data/table.hpp"

namespace skerry {

struct TableOptions {
  /// The column of labels. Empty means the last one.
  std::string target;
  /// Columns to leave out.
  std::vector<std::string> ignore;
};

/// Reads a CSV or TSV file of labelled rows. The path "-" is standard input.
Table read_table(const std::filesystem::path& path, const TableOptions& options = {});

}  // namespace skerry
