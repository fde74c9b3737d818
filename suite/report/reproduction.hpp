#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/table.hpp"

namespace skerry {

struct FilledTable {
  TableSpec table;
  /// Empty if the table was not run.
  TableRows rows;
};

/// The runs behind a report.
struct Reproduction {
  std::vector<FilledTable> paper_tables;
  FilledTable penalties;
  FilledTable future;
  FilledTable beyond;
  FilledTable optimizers;
  std::vector<Provenance> made_by;
  std::uint64_t seed = 0;

  /// The rows on which the claims are judged.
  TableRows paper_rows() const;
};

/// Reads `folder/TABLE/runs.csv` for each table that is there. Throws InputError if none is, or if
/// `seed` is neither 0 nor that of the runs.
Reproduction read_reproduction(const std::filesystem::path& folder, std::uint64_t seed);

}  // namespace skerry
