#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "skerry/data/csv_reader.hpp"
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
  using RowTest = std::function<bool(const Record&)>;

  /// `expected_names` help to find the header. A first row that `is_data` accepts is none.
  CsvFile(const std::filesystem::path& path, const CsvOptions& options,
          std::span<const std::string> expected_names, const RowTest& is_data = {});

  const std::string& name() const { return reader_.name(); }
  /// A column without a name is called column1, column2 and so on, by its place.
  const std::vector<std::string>& columns() const { return columns_; }
  bool has_header() const { return header_.line != 0; }
  bool is_unnamed(std::size_t column) const { return unnamed_[column]; }
  /// The columns of exactly this name or, if there are none, of the same name_key.
  std::vector<std::size_t> find(std::string_view name) const;

  /// Reads the next row. False at the end. It skips empty lines, but a row of empty cells only if
  /// no text follows it.
  bool next(Record& row);
  /// The cell's number, or NaN if it holds none.
  float number(const Record& row, std::size_t column) { return numbers_.read(row, column); }
  /// Throws InputError unless the cell is UTF-8.
  void check_text(const Record& row, std::size_t column) const;

  /// What the reader decided that its user should know.
  std::vector<std::string> notes;

 private:
  void take_header(const CsvOptions& options, std::span<const std::string> expected_names,
                   const RowTest& is_data);
  void name_columns();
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
};

}  // namespace skerry
