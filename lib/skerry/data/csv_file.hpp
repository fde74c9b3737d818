#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "skerry/data/csv_reader.hpp"
#include "skerry/data/missing_words.hpp"
#include "skerry/data/number_reader.hpp"

namespace skerry {

/// How a file is written. What is left unset is found from the file.
struct CsvOptions {
  CsvFormat format;
  /// The line of the column names; 0 if there are none.
  std::optional<std::size_t> header_line;
  /// '.' or ','.
  char decimal = 0;
  /// Words for a missing value, besides the usual ones.
  std::vector<std::string> missing;
};

/// A CSV file as a table: named columns, and rows that have a cell for each.
class CsvFile {
 public:
  /// What the caller knows of the file beforehand.
  struct Expectation {
    /// Column names, which help to find the header.
    std::vector<std::string> names;
    /// What the first line may be if the file has one column.
    std::vector<std::string> whole_cells;
    /// Accepts a row that is data, and so neither a header nor a title.
    std::function<bool(const Record&)> is_data;
  };

  CsvFile(const std::filesystem::path& path, const CsvOptions& options,
          const Expectation& expected);

  const std::string& name() const { return reader_.name(); }
  /// A column without a name is called column1, column2 and so on, by its place.
  const std::vector<std::string>& columns() const { return columns_; }
  bool has_header() const { return header_.line != 0; }
  bool is_unnamed(std::size_t column) const { return unnamed_[column]; }
  /// The columns of exactly this name or, if there are none, of the same name_key.
  std::vector<std::size_t> find(std::string_view name) const;

  /// The one column that `find` gives. Throws InputError if there is none, or several.
  std::size_t find_one(std::string_view name) const;

  /// Reads the next row. False at the end. It skips empty lines, but a row of empty cells only if
  /// no text follows it.
  bool next(Record& row);
  NumberReader& numbers() { return numbers_; }
  MissingWords& missing_words() { return missing_words_; }
  const MissingWords& missing_words() const { return missing_words_; }
  /// Whether the cell is one of the usual marks of a missing value, or of the user's.
  bool is_missing(std::string_view cell) {
    return missing_words_.matches(cell) || skerry::is_missing(cell);
  }

  /// The cell's number. NaN if it holds a word, and absent if the user calls it missing.
  std::optional<double> number(const Record& row, std::size_t column) {
    if (missing_words_.empty()) return numbers_.read(row, column);
    if (missing_words_.matches_text(row[column])) return std::nullopt;
    const double number = numbers_.read(row, column);
    return missing_words_.matches_number(number) ? std::nullopt : std::optional(number);
  }
  /// Throws InputError unless the cell is UTF-8.
  void check_text(const Record& row, std::size_t column) const;

  /// What the reader decided that its user should know.
  std::vector<std::string> notes;

 private:
  void read_sample(std::size_t first_line);
  void take_header(const CsvOptions& options, const Expectation& expected);
  void name_columns(const Expectation& expected);
  std::vector<Record> filled_sample() const;
  bool next_line(Record& row);
  bool is_blank(const Record& row) const;
  void count_blank_rows();

  CsvReader reader_;
  /// Rows that were read ahead.
  std::deque<Record> ahead_;
  /// Rows of empty cells that come before those, and the line of the first.
  std::size_t blank_rows_ = 0;
  std::size_t blank_line_ = 0;
  Record header_;
  std::vector<std::string> columns_;
  std::vector<bool> unnamed_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_key_;
  NumberReader numbers_;
  MissingWords missing_words_;
};

}  // namespace skerry
