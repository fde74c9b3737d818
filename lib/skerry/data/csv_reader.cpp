#include "skerry/data/csv_reader.hpp"

#include <algorithm>
#include <map>

#include "skerry/base/error.hpp"

namespace skerry {
namespace {

std::string first_piece(TextStream& stream) {
  constexpr std::string_view byte_order_mark = "\ufeff";
  std::string piece;
  stream.read(piece);
  if (piece.starts_with(byte_order_mark)) piece.erase(0, byte_order_mark.size());
  return piece;
}

/// How many of the first rows `delimiter` cuts into the same number of cells.
std::size_t agreeing_rows(std::string_view text, char delimiter) {
  constexpr std::size_t sample_rows = 200;
  std::map<std::size_t, std::size_t> rows_of_width;
  CsvParser parser(delimiter, "");
  Record row;
  try {
    for (std::size_t rows = 0; rows < sample_rows; ++rows) {
      if (!parser.parse(text, row) && !parser.finish(row)) break;
      if (!row.blank()) ++rows_of_width[row.size()];
    }
  } catch (const InputError&) {
    // Quotes make no sense with the wrong delimiter. With the right one, reading reports the fault.
    ++rows_of_width[row.size()];
  }
  std::size_t most = 0;
  for (const auto& [width, rows] : rows_of_width) most = std::max(most, width > 1 ? rows : 0);
  return most;
}

char find_delimiter(std::string_view text) {
  char best = ',';
  std::size_t most = agreeing_rows(text, best);
  // A comma loses a tie, since it may be a decimal comma.
  for (const char delimiter : {';', '\t'}) {
    const std::size_t rows = agreeing_rows(text, delimiter);
    if (rows == 0 || rows < most) continue;
    best = delimiter;
    most = rows;
  }
  return best;
}

}  // namespace

CsvReader::CsvReader(const std::filesystem::path& path, const CsvFormat& format)
    : stream_(path, format.encoding),
      piece_(first_piece(stream_)),
      unread_(piece_),
      delimiter_(format.delimiter != 0 ? format.delimiter : find_delimiter(piece_)),
      parser_(delimiter_, stream_.name()) {}

bool CsvReader::next_or_blank(Record& record) {
  while (!parser_.parse(unread_, record)) {
    if (!stream_.read(piece_)) return parser_.finish(record);
    unread_ = piece_;
  }
  return true;
}

bool CsvReader::next(Record& record) {
  while (next_or_blank(record)) {
    if (!record.blank()) return true;
  }
  return false;
}

}  // namespace skerry
