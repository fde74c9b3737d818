#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "skerry/data/csv_file.hpp"
#include "skerry/data/split_columns.hpp"
#include "skerry/data/table.hpp"
#include "skerry/data/vocabulary.hpp"

namespace skerry {

struct TableOptions {
  /// The column of labels. Empty means the last one.
  std::string target;
  /// Columns to leave out.
  std::vector<std::string> ignore;
  /// Columns to keep as numbers or as categories, whatever their names and values.
  std::vector<std::string> numeric;
  std::vector<std::string> categorical;
  Spellings spellings = Spellings::infer;
  CsvOptions csv;
  SplitOptions split;
};

/// Reads a CSV or TSV file of labelled rows. The path "-" is standard input. What it leaves out or
/// decides is in the table's `source.notes`; where the file is ambiguous it throws InputError.
Table read_table(const std::filesystem::path& path, const TableOptions& options = {});

}  // namespace skerry
