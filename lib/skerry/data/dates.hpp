#pragma once

#include <optional>
#include <string_view>

namespace skerry {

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

}  // namespace skerry
