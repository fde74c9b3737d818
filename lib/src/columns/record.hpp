#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace skerry {

/// One row of cells, without their quotes and the spaces around them.
class Record {
 public:
  /// The line on which the row starts, counted from 1.
  std::size_t line = 0;
  bool starts_with_quote = false;
  /// For a row from memory, each cell's number, or NaN where it has text. Empty for a file's row.
  std::vector<double> numbers;

  bool holds_number(std::size_t index) const {
    return !numbers.empty() && !std::isnan(numbers[index]);
  }

  std::size_t size() const { return cells_.size(); }
  std::string_view operator[](std::size_t index) const {
    if (holds_number(index)) return spell(index);
    return {text_.data() + cells_[index].start, cells_[index].size};
  }
  /// The number of cells that are not empty.
  std::size_t filled() const;
  bool same_cells(const Record& other) const;
  bool blank() const {
    return numbers.empty() && std::ranges::all_of(cells_, [](Cell cell) { return cell.size == 0; });
  }
  std::size_t bytes() const { return used_; }

  void add(std::string_view cell);
  /// Makes the cells those of a line in which every delimiter ends one.
  void split(std::string_view text, char delimiter);
  void clear();
  /// A copy without the spare room that an earlier, longer row left behind.
  Record compact() const;

 private:
  struct Cell {
    std::uint32_t start;
    std::uint32_t size;
  };
  /// Most numbers are never needed as text, so they are written out only on request.
  std::string_view spell(std::size_t index) const;

  mutable std::vector<std::string> spelt_;
  std::string text_;
  std::size_t used_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace skerry
