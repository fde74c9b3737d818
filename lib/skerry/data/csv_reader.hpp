#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "skerry/data/csv_parser.hpp"
#include "skerry/data/text_stream.hpp"

namespace skerry {

struct CsvFormat {
  /// 0 finds the delimiter from the start of the file.
  char delimiter = 0;
  /// An iconv name. Empty means UTF-8.
  std::string encoding;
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
