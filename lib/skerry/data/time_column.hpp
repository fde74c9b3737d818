#pragma once

#include <optional>
#include <vector>

#include "skerry/data/csv_file.hpp"
#include "skerry/data/dates.hpp"

namespace skerry {

/// Gathers a column that may say in which order the rows came about.
class TimeColumn {
 public:
  /// `declared` means that the user named it, so that any numbers will do, in any order.
  TimeColumn(std::size_t place, bool declared) : place_(place), declared_(declared) {}

  /// False once the column has shown that it holds no dates. If it was declared, that throws
  /// InputError instead.
  bool add(CsvFile& file, const Record& row);

  std::size_t place() const { return place_; }
  /// Whether the cells are numbers, which a network could read too.
  bool is_numeric() const { return numeric_; }
  /// Each row's time. Empty unless the column was declared or its dates are in order, rising or
  /// falling. Throws InputError if a declared column's order depends on which number is the day.
  std::vector<double> times(const CsvFile& file) const;

 private:
  std::optional<Date> read(CsvFile& file, const Record& row);

  std::size_t place_;
  bool declared_;
  bool numeric_ = true;
  bool named_as_time_ = false;
  /// The two readings of each cell, with NaN where it has none.
  std::vector<double> day_first_;
  std::vector<double> month_first_;
  std::size_t dates_ = 0;
  std::size_t others_ = 0;
};

}  // namespace skerry
