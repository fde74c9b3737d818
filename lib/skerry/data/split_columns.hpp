#pragma once

#include <list>
#include <string>
#include <vector>

#include "skerry/data/group_column.hpp"
#include "skerry/data/table.hpp"
#include "skerry/data/time_column.hpp"

namespace skerry {

/// What keeps test rows apart from training rows. What is left unset is found from the file.
struct SplitOptions {
  /// A column whose values each stay on one side of every split.
  std::string group;
  /// A column of dates or numbers whose latest rows are held out.
  std::string order;
  /// Takes the rows for independent: there are no groups, no order and no copies.
  bool random = false;
};

/// Gathers the columns that may give a file's rows groups or an order, and chooses among them.
class SplitColumns {
 public:
  /// `is_input` marks the columns that the user declared to be inputs.
  SplitColumns(CsvFile& file, const SplitOptions& options, std::size_t target,
               const std::vector<bool>& is_input);

  bool may_be_groups(std::size_t place) const;
  void add(const Record& row);

  /// Sets the table's groups and split. Returns the places of the columns that are thereby no
  /// input.
  std::vector<std::size_t> finish(Table& table);

 private:
  const GroupColumn* choose_groups() const;

  CsvFile& file_;
  bool declared_;
  std::vector<GroupColumn> groups_;
  std::list<TimeColumn> times_;
};

/// Finds the table's copies, and keeps each with its original in every split.
void keep_copies_together(Table& table);

}  // namespace skerry
