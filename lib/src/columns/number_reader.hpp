#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "columns/cells.hpp"
#include "columns/record.hpp"
#include "skerry/data/table.hpp"

namespace skerry {

/// Reads a file's numbers. Whether 1,234 is a thousand or about one follows from the other numbers
/// of its column, or else of the file, or else from the style that the column had in training.
/// Where nothing tells, reading throws InputError.
class NumberReader {
 public:
  /// Larger numbers would overflow a float when they are scaled.
  static constexpr double largest = 1e37;

  NumberReader() = default;
  /// `decimal` is the decimal mark, or 0 if the file is to tell.
  NumberReader(std::string file_name, std::span<const std::string> columns, char delimiter,
               char decimal);

  /// Notes the decimal marks of rows that will be read later.
  void survey(std::span<const Record> rows);
  /// Sets whether the column's numbers may show the decimal mark of other columns.
  void trust(std::size_t column, bool trusted) { columns_[column].trusted = trusted; }

  /// Gives the file's rows afresh. It is called only if a numeral is ambiguous and no number so far
  /// has shown a mark.
  std::function<bool(Record&)> look_ahead;

  /// Makes a column read as it did in training: another unit is refused.
  void expect(std::size_t column, const NumberStyle& style) { columns_[column].expected = style; }
  /// How the column's numbers have been written.
  NumberStyle style(std::size_t column) const;

  /// The cell's number, or NaN if it holds none.
  double read(const Record& row, std::size_t column) {
    const Usage& usage = columns_[column];
    if (row.holds_number(column)) {
      const double number = row.numbers[column];
      if (!usage.plain && number != 0) check_unit({number}, row[column], column, row.line);
      return std::abs(number) <= largest ? number : NAN;
    }
    const std::string_view cell = row[column];
    double value = 0;
    if (usage.plain && usage.only(',')) {
      std::array<char, 32> swapped;
      const std::size_t size = std::min(cell.size(), swapped.size());
      for (std::size_t at = 0; at < size; ++at) {
        swapped[at] = cell[at] == ',' ? '.' : cell[at] == '.' ? ',' : cell[at];
      }
      if (size == cell.size() && read_plain({swapped.data(), size}, value)) return value;
    } else if (usage.plain && (usage.only('.') || cell.find('.') == std::string_view::npos)) {
      if (read_plain(cell, value)) return value;
    }
    return read_numeral(cell, column, row.line);
  }
  /// As `read`, for the text of a cell whose row is gone.
  double read_numeral(std::string_view cell, std::size_t column, std::size_t line);

 private:
  /// How a column, or the whole file, has written its numbers so far.
  struct Usage {
    bool point = false;
    bool comma = false;
    /// The numbers have had no unit, so the short way is worth trying.
    bool plain = false;
    /// The decimal mark taken for an ambiguous numeral, and that numeral's line.
    char assumed = 0;
    std::size_t assumed_line = 0;
    std::optional<std::string_view> unit;
    /// The column also holds words, so a cell such as "1,2" may be a list.
    bool has_words = false;
    bool trusted = true;
    std::optional<NumberStyle> expected;

    bool only(char decimal) const {
      return mark() == decimal && (assumed == 0 || assumed == decimal);
    }
    /// The one decimal mark in use, or 0.
    char mark() const { return point == comma ? '\0' : point ? '.' : ','; }
  };

  /// Not parse_number: passing its optional back takes a tenth of the time of reading a file.
  static bool read_plain(std::string_view text, double& value) {
    const char* const last = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), last, value);
    return stop == last && error == std::errc{} && std::abs(value) <= largest;
  }

  void note_mark(const Numeral& numeral, Usage& usage);
  char decimal_mark(const Numeral& ambiguous, const Usage& usage);
  void check_mark(char mark, std::string_view cell, std::size_t column, std::size_t line) const;
  void check_unit(const Numeral& numeral, std::string_view cell, std::size_t column,
                  std::size_t line);
  std::string locate(std::string_view cell, std::size_t column, std::size_t line) const;

  std::string file_name_;
  std::vector<std::string> names_;
  char delimiter_ = ',';
  char decimal_ = 0;
  Usage file_;
  std::vector<Usage> columns_;
};

}  // namespace skerry
