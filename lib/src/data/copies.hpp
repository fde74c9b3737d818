#pragma once

#include <vector>

#include "skerry/data/table.hpp"

namespace skerry {

struct Copies {
  /// A row and its copies make one group, numbered as its first row. Empty if no row has a copy.
  RowGroups groups;
  /// As Table::surplus.
  std::vector<bool> surplus;
  /// The rows that are a copy of an earlier one.
  std::size_t count = 0;
};

/// Finds the rows whose inputs are equal more often than chance explains. The time is
/// linear in the cells.
Copies find_copies(const Table& table);

}  // namespace skerry
