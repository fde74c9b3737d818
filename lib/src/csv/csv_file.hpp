#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "columns/sheet.hpp"
#include "csv/csv_parser.hpp"
#include "csv/csv_reader.hpp"

namespace skerry {

/// Where a file's table starts, below any title.
struct TableStart {
  enum class Kind { header, data, unclear };

  /// An index into the sample.
  std::size_t row = 0;
  Kind kind = Kind::header;
  bool has_expected_name = false;
};

/// The number of cells that most rows have.
std::size_t usual_width(std::span<const Record> sample);

/// Judges from a file's first rows, none of them blank. A full row that holds one of
/// `expected_names` is the header.
TableStart find_table_start(std::span<const Record> sample,
                            std::span<const std::string> expected_names);

/// A CSV file as a sheet. It finds the header, and skips titles and empty lines.
class CsvFile final : public Sheet {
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

  /// Reads the next row. False at the end. It skips empty lines, but a row of empty cells only if
  /// no text follows it.
  bool next(Record& row) override;

 private:
  void read_sample(std::size_t first_line);
  void take_header(const CsvOptions& options, const Expectation& expected);
  std::vector<std::string> column_names(const Expectation& expected) const;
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
};

}  // namespace skerry
