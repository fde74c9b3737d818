#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include "columns/record.hpp"

struct csv_parser;

namespace skerry {

/// Stands for the delimiter of aligned columns: any run of spaces and tabs.
inline constexpr char aligned_columns = '\n';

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
  bool split_plain_row(std::string_view line);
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

/// Removes a first line such as `sep=;`, which Excel reads as the delimiter, and returns its
/// character. Returns 0 if there is no such line.
char take_declared_delimiter(std::string& text);

/// The delimiter that cuts the most of the first rows of `text` alike: a comma, semicolon, tab, bar
/// or space, or `aligned_columns`. A NUL must follow the text. If the first line is one of
/// `whole_cells`, its spaces and bars are part of the cell.
char find_delimiter(std::string_view text, std::span<const std::string> whole_cells);

}  // namespace skerry
