#pragma once

#include <span>
#include <string>

#include "skerry/data/csv_parser.hpp"

namespace skerry {

/// Where a file's table starts, below any title.
struct TableStart {
  enum class Kind { header, data, unclear };

  /// An index into the sample.
  std::size_t row = 0;
  Kind kind = Kind::header;
  bool has_expected_name = false;
};

/// The number of cells that most rows have.
std::size_t usual_width(std::span<const Record> sample);

/// Judges from a file's first rows, none of them blank. A full row that holds one of
/// `expected_names` is the header.
TableStart find_table_start(std::span<const Record> sample,
                            std::span<const std::string> expected_names);

}  // namespace skerry
