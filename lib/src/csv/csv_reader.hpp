#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "csv/csv_parser.hpp"
#include "skerry/columns/make_table.hpp"

namespace skerry {

/// A file's text, piece by piece. The path "-" is standard input.
class TextStream {
 public:
  /// Converts to UTF-8 from `encoding`, an iconv name, unless that is empty. Excel's "Unicode
  /// text" needs no name, since its byte order mark says that it is UTF-16.
  TextStream(const std::filesystem::path& path, std::string encoding);

  /// Replaces `piece` with the next one. False, and `piece` empty, at the end.
  bool read(std::string& piece);
  /// The file's name in messages.
  const std::string& name() const { return name_; }

 private:
  void convert_from(std::string encoding);
  void convert(std::string& piece);

  std::string name_;
  std::string encoding_;
  std::shared_ptr<std::FILE> file_;
  std::shared_ptr<void> converter_;
  /// The start of a character that the last piece cut in two.
  std::string unconverted_;
  std::size_t converted_lines_ = 0;
  bool at_start_ = true;
};

/// Streams a CSV file's rows in constant memory. The path "-" is standard input. It drops a byte
/// order mark; headers and rows of unequal length are the caller's.
///
///     CsvReader reader(path);
///     for (Record row; reader.next(row);) use(row.line, row[0]);
class CsvReader {
 public:
  /// `whole_cells` are as for find_delimiter.
  explicit CsvReader(const std::filesystem::path& path, const CsvFormat& format = {},
                     std::span<const std::string> whole_cells = {});
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;

  /// Reads the next row that holds any text. False at the end.
  bool next(Record& record);
  /// Reads the next row, even one that is blank.
  bool next_or_blank(Record& record);

  const std::string& name() const { return stream_.name(); }
  char delimiter() const { return delimiter_; }

 private:
  TextStream stream_;
  std::string piece_;
  char declared_;
  std::string_view unread_;
  char delimiter_;
  CsvParser parser_;
};

}  // namespace skerry
