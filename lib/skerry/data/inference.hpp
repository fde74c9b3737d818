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
};

/// Throws InputError where the column is ambiguous, as with a stray word among numbers.
/// `only_input` spares a column that merely looks like row numbers.
Verdict infer_kind(const RawColumn& column, const CsvFile& file, bool only_input);

}  // namespace skerry
