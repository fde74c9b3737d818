#include "skerry/data/csv_reader.hpp"

#include <algorithm>
#include <map>

#include "skerry/base/error.hpp"
#include "skerry/data/cells.hpp"

namespace skerry {
namespace {

constexpr std::size_t sample_rows = 200;

std::string first_piece(TextStream& stream) {
  constexpr std::string_view byte_order_mark = "\ufeff";
  std::string piece;
  stream.read(piece);
  if (piece.starts_with(byte_order_mark)) piece.erase(0, byte_order_mark.size());
  return piece;
}

/// How many of the first rows `delimiter` cuts into the same number of cells.
std::size_t agreeing_rows(std::string_view text, char delimiter) {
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

/// Whether the first line has no comma, and each line below it is one number, such as 1,5.
bool is_one_column_of_numbers(std::string_view text) {
  const auto take_line = [&text] {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of("\r\n")));
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    return line;
  };
  if (take_line().find(',') != std::string_view::npos) return false;
  for (std::size_t rows = 0; rows < sample_rows && !text.empty(); ++rows) {
    const std::string_view line = take_line();
    if (!is_missing(line) && !parse_numeral(line)) return false;
  }
  return true;
}

char find_delimiter(std::string_view text) {
  char best = ',';
  std::size_t most = agreeing_rows(text, best);
  if (most > 0 && is_one_column_of_numbers(text)) return ';';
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
