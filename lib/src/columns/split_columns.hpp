#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "columns/cells.hpp"
#include "columns/sheet.hpp"
#include "skerry/columns/make_table.hpp"
#include "skerry/data/dataset.hpp"
#include "skerry/data/table.hpp"

namespace skerry {

/// Gathers a column that says which group each row belongs to. A row whose cell is missing is a
/// group of its own.
class GroupColumn {
 public:
  explicit GroupColumn(std::size_t place) : place_(place) {}

  void add(Sheet& sheet, const Record& row);

  std::size_t place() const { return place_; }
  /// Numbered as they first appear.
  RowGroups groups() const;
  /// A hash of each different value, sorted.
  std::vector<std::uint64_t> keys() const;
  /// The number of different values, if they are fit to be an identifier that repeats: no
  /// fractions, at least 20 values, and a tenth of the rows repeating one.
  std::optional<std::size_t> repeating_values() const;

 private:
  std::size_t place_;
  /// A hash of each cell, or 0 if it is missing.
  std::vector<std::uint64_t> keys_;
  std::string last_cell_;
  bool has_fraction_ = false;
};

/// Gathers a column that may say in which order the rows came about.
class TimeColumn {
 public:
  /// `declared` means that the user named it, so that any numbers will do, in any order.
  TimeColumn(std::size_t place, bool declared) : place_(place), declared_(declared) {}

  /// False once the column has shown that it holds no dates. If it was declared, that throws
  /// InputError instead.
  bool add(Sheet& sheet, const Record& row);

  std::size_t place() const { return place_; }
  /// Whether the cells are numbers, which a network could read too.
  bool is_numeric() const { return numeric_; }
  /// Each row's time. Empty unless the column was declared or its dates are in order, rising or
  /// falling. Throws InputError if a declared column's order depends on which number is the day.
  std::vector<double> times(const Sheet& sheet) const;

 private:
  std::optional<Date> read(Sheet& sheet, const Record& row);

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

/// Gathers the columns that may give a file's rows groups or an order, and chooses among them.
class SplitColumns {
 public:
  /// `is_input` marks the columns that the user declared to be inputs.
  SplitColumns(Sheet& sheet, const SplitOptions& options, std::size_t target,
               const std::vector<bool>& is_input);

  bool may_be_groups(std::size_t place) const;
  void add(const Record& row);

  /// Sets the table's groups and split. Returns the places of the columns that are thereby no
  /// input.
  std::vector<std::size_t> finish(Table& table);

 private:
  const GroupColumn* choose_groups() const;

  Sheet& sheet_;
  bool declared_;
  std::vector<GroupColumn> groups_;
  std::list<TimeColumn> times_;
};

/// Finds the table's copies, and keeps each with its original in every split.
void keep_copies_together(Table& table);

}  // namespace skerry
