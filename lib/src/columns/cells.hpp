#pragma once

// What the text of one cell means, whatever its column.

#include <optional>
#include <string_view>

namespace skerry {

/// Empty, NA, N/A, #N/A, NaN, NULL or ?.
bool is_missing(std::string_view cell);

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

/// A moment in seconds. 01/02/2024 has two readings, and 31/01/2024 has NaN for one of them.
struct Date {
  double day_first = 0;
  double month_first = 0;
  /// False for a time of day alone, or a duration.
  bool has_day = true;
};

/// A day or a month of the calendar, a time of day, or both: 2024-01-31T09:30:00.5+01:00,
/// 31.01.24, 1/31/2024 9:30 PM, 31 Jan 2024, 20240131, 2024-01 or 09:30.
std::optional<Date> parse_date(std::string_view cell);

/// A time of day or a duration is a number too: its seconds, with a colon for its unit.
std::optional<Numeral> parse_numeral_or_time(std::string_view cell);

}  // namespace skerry
