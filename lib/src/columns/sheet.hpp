#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "columns/number_reader.hpp"
#include "skerry/columns/make_table.hpp"

namespace skerry {

/// The user's own marks for a missing value, such as "unknown" or -999.
class MissingWords {
 public:
  /// A word that is a number matches by value, so -999 also matches -999.0.
  void add(std::span<const std::string> words);
  /// A model stores its words and their numbers apart.
  void add_stored(std::span<const std::string> words, std::span<const double> numbers);

  bool empty() const { return marks_.empty(); }
  bool matches_text(std::string_view cell);
  bool matches_number(double number);
  /// Either of these, for a cell that has not been read as a number.
  bool matches(std::string_view cell);

  std::vector<double> numbers() const;
  /// A note for each word given to `add` that no cell has matched.
  std::vector<std::string> notes() const;

 private:
  struct Mark {
    std::string word;
    /// NaN if it is none.
    double number;
    bool matched = false;
  };
  template <class Test>
  bool match(Test test);

  std::vector<Mark> marks_;
};

/// Named columns, and a stream of rows that have a cell for each. All handling of columns reads a
/// sheet, so it is the same for a file and for columns in memory.
class Sheet {
 public:
  virtual ~Sheet() = default;

  /// Reads the next row. False at the end.
  virtual bool next(Record& row) = 0;

  const std::string& name() const { return name_; }
  /// A column without a name is called column1, column2 and so on, by its place.
  const std::vector<std::string>& columns() const { return columns_; }
  bool has_header() const { return has_header_; }
  bool is_unnamed(std::size_t column) const { return unnamed_[column]; }
  /// The columns of exactly this name or, if there are none, of the same name_key.
  std::vector<std::size_t> find(std::string_view name) const;

  /// The one column that `find` gives. Throws InputError if there is none, or several.
  std::size_t find_one(std::string_view column) const;

  NumberReader& numbers() { return numbers_; }
  MissingWords& missing_words() { return missing_words_; }
  const MissingWords& missing_words() const { return missing_words_; }
  /// Lets only the columns of these names show the decimal mark. One that training never had may
  /// hold versions or lists, such as 1.2 or 3,4.
  void trust_only(std::span<const std::string> names);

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

 protected:
  void name_columns(std::vector<std::string> names, char delimiter, const CsvOptions& options);

  std::string name_;
  bool has_header_ = true;

 private:
  std::vector<std::string> columns_;
  std::vector<bool> unnamed_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_key_;
  NumberReader numbers_;
  MissingWords missing_words_;
};

/// The columns must outlive the sheet.
class MemorySheet final : public Sheet {
 public:
  MemorySheet(std::span<const NamedColumn> columns, const CsvOptions& options);
  bool next(Record& row) override { return read(rows_read_++, row); }

 private:
  bool read(std::size_t index, Record& row) const;

  std::span<const NamedColumn> cells_;
  std::size_t rows_ = 0;
  std::size_t rows_read_ = 0;
};

/// Infers each column's kind and builds the table, for both `read_table` and `make_table`.
Table table_from(Sheet& sheet, const TableOptions& options);

}  // namespace skerry
