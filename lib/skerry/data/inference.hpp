#pragma once

#include <string>

#include "skerry/data/raw_column.hpp"

namespace skerry {

/// What a column is to be used as.
struct Verdict {
  /// `unknown` leaves the column out.
  ColumnKind kind = ColumnKind::unknown;
  /// Why it is left out, in words that follow "as"; or what is odd about one that is kept.
  std::string reason;
  /// The rows that a word needs to become a category.
  std::size_t least_rows = 1;
};

inline constexpr std::string_view unrepeated_text = "text that seldom recurs";

/// Leaves a column out only where it is certain to teach nothing about new rows. Throws InputError
/// where the column is ambiguous, as with a stray word among numbers. `file_rows` counts the rows
/// without a label too.
Verdict infer_kind(const RawColumn& column, const CsvFile& file, std::size_t file_rows);

}  // namespace skerry
