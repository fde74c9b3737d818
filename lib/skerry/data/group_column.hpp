#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "skerry/data/csv_file.hpp"
#include "skerry/data/dataset.hpp"

namespace skerry {

/// Gathers a column that says which group each row belongs to. A row whose cell is missing is a
/// group of its own.
class GroupColumn {
 public:
  explicit GroupColumn(std::size_t place) : place_(place) {}

  void add(CsvFile& file, const Record& row);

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

}  // namespace skerry
