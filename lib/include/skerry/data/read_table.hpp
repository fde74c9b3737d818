#pragma once

#include <filesystem>

#include "skerry/columns/make_table.hpp"
#include "skerry/data/splits.hpp"

namespace skerry {

/// Reads a CSV or TSV file of labelled rows. The path "-" is standard input. What it leaves out or
/// decides is in the table's `source.notes`; where the file is ambiguous it throws InputError.
Table read_table(const std::filesystem::path& path, const TableOptions& options = {});

struct Proben1File {
  Table table;
  Split split;
};

/// Reads a PROBEN1 `.dt` classification file. Inputs are named x1, x2, ... and classes 1, 2, ...
Proben1File read_proben1(const std::filesystem::path& path);

}  // namespace skerry
