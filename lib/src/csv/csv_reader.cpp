#include "csv/csv_reader.hpp"

namespace skerry {
namespace {

std::string first_piece(TextStream& stream) {
  constexpr std::string_view byte_order_mark = "\ufeff";
  std::string piece;
  stream.read(piece);
  if (piece.starts_with(byte_order_mark)) piece.erase(0, byte_order_mark.size());
  return piece;
}

}  // namespace

CsvReader::CsvReader(const std::filesystem::path& path, const CsvFormat& format,
                     std::span<const std::string> whole_cells)
    : stream_(path, format.encoding),
      piece_(first_piece(stream_)),
      declared_(take_declared_delimiter(piece_)),
      unread_(piece_),
      delimiter_(format.delimiter != 0 ? format.delimiter
                 : declared_ != 0      ? declared_
                                       : find_delimiter(piece_, whole_cells)),
      parser_(delimiter_, stream_.name(), declared_ != 0 ? 2 : 1) {}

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
