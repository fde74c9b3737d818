#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace skerry {

/// Stands for the delimiter of aligned columns: any run of spaces and tabs.
inline constexpr char aligned_columns = '\n';

/// One row of a CSV file: its cells, without their quotes and the spaces around them.
class Record {
 public:
  /// The line on which the row starts, counted from 1.
  std::size_t line = 0;
  bool starts_with_quote = false;

  std::size_t size() const { return cells_.size(); }
  std::string_view operator[](std::size_t index) const {
    return {text_.data() + cells_[index].start, cells_[index].size};
  }
  /// The number of cells that are not empty.
  std::size_t filled() const;
  bool same_cells(const Record& other) const;
  bool blank() const { return used_ == 0; }
  std::size_t bytes() const { return used_; }

  void add(std::string_view cell);
  void clear();
  /// A copy without the spare room that an earlier, longer row left behind.
  Record compact() const;

 private:
  struct Cell {
    std::uint32_t start;
    std::uint32_t size;
  };
  std::string text_;
  std::size_t used_ = 0;
  std::vector<Cell> cells_;
};

/// libcsv, with line numbers, limits and messages.
class CsvParser {
 public:
  CsvParser(char delimiter, std::string file_name, std::size_t first_line = 1);

  /// Moves text from the front of `text`, which a NUL must follow, into `record`. True if the
  /// record is complete; otherwise call again with more text and the same record.
  bool parse(std::string_view& text, Record& record);
  /// Ends the input. True if that completes a record.
  bool finish(Record& record);

 private:
  static void end_cell(void* text, std::size_t size, void* parser);
  static void end_row(int terminator, void* parser);
  std::string single_spaced(std::string_view text);
  void feed(std::string_view text);
  void check_limits() const;

  std::shared_ptr<csv_parser> parser_;
  std::string file_name_;
  Record* record_ = nullptr;
  std::size_t line_;
  bool aligned_;
  /// Where `single_spaced` stopped in the text.
  enum class Place { line_start, gap, plain_cell, in_quotes, after_quotes };
  Place place_ = Place::line_start;
  std::size_t longest_cell_ = 0;
  bool complete_ = true;
  bool after_return_ = false;
};

}  // namespace skerry
