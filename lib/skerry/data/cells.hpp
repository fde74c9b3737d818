#pragma once

// What the text of one cell means, whatever its column.

#include <optional>
#include <string_view>

namespace skerry {

/// Empty, NA, N/A, #N/A, NaN, NULL or ?.
bool is_missing(std::string_view cell);

/// Starts like a date or a time of day. Versions and ratios may too; parse_date is the strict test.
bool looks_like_date(std::string_view cell);

/// A word that heads a spreadsheet's row of totals, such as Total or Sum:.
bool is_total(std::string_view cell);

/// A number as people write it: -1.5, 1,5, 1 234,5, $1,234.50, 12% or (1.5) for -1.5.
struct Numeral {
  /// If the numeral is ambiguous, with its mark read as the decimal one.
  double value = 0;
  /// The decimal mark that its spelling implies, or 0.
  char mark = 0;
  /// The mark may as well group thousands, as in 1,234.
  bool ambiguous = false;
  /// A currency sign, a percent sign, or empty.
  std::string_view unit;
};

std::optional<Numeral> parse_numeral(std::string_view cell);

}  // namespace skerry
