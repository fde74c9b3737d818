#include "csv/csv_parser.hpp"

#include <csv.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "data/limits.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr unsigned char options = CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL;

}  // namespace

CsvParser::CsvParser(char delimiter, std::string file_name, std::size_t first_line)
    : parser_(new csv_parser{},
              [](csv_parser* parser) {
                csv_free(parser);
                delete parser;
              }),
      file_name_(std::move(file_name)),
      line_(first_line),
      aligned_(delimiter == aligned_columns) {
  csv_init(parser_.get(), options);
  csv_set_delim(parser_.get(), aligned_ ? ' ' : delimiter);
  csv_set_blk_size(parser_.get(), 1 << 16);
}

bool CsvParser::parse(std::string_view& text, Record& record) {
  record_ = &record;
  while (!text.empty()) {
    if (after_return_ && text.front() == '\n') text.remove_prefix(1);
    after_return_ = false;
    if (text.empty()) break;
    const bool starts_row = std::exchange(complete_, false);
    if (starts_row) {
      record.clear();
      record.line = line_;
      record.starts_with_quote = text.front() == '"';
    }
    // libcsv counts no lines, so it is given one at a time.
    const std::size_t length = std::strcspn(text.data(), "\r\n");
    const bool whole = length < text.size();
    if (whole && text[length] == '\0') {
      throw InputError(
          "{}:{}: this is not UTF-8 text; save a workbook as CSV, unpack an archive, or name the "
          "encoding, such as option `encoding=UTF-16`",
          file_name_, line_);
    }
    after_return_ = whole && text[length] == '\r';
    if (!starts_row || !whole || !split_plain_row(text.substr(0, length))) {
      // A line break inside a cell is a line feed, however the file ends its lines.
      feed(text.substr(0, length));
      if (whole) feed("\n");
    }
    text.remove_prefix(std::min(text.size(), length + 1));
    line_ += whole ? 1 : 0;
    if (complete_) return true;
  }
  return false;
}

/// Cutting a row that has no quotes at its delimiters takes a third of libcsv's time.
bool CsvParser::split_plain_row(std::string_view line) {
  const auto delimiter = static_cast<char>(parser_->delim_char);
  if (delimiter == ' ' || line.find('"') != line.npos || line.find(delimiter) == line.npos)
    return false;
  record_->split(line, delimiter);
  check_limits();
  return complete_ = true;
}

bool CsvParser::finish(Record& record) {
  record_ = &record;
  if (std::exchange(complete_, true)) return false;
  if (csv_fini(parser_.get(), end_cell, end_row, this) != 0) {
    throw InputError("{}:{}: a quote opens in this row and never closes", file_name_, record.line);
  }
  check_limits();
  return true;
}

/// libcsv ends a cell at every space, so each gap between cells is cut down to one.
std::string CsvParser::single_spaced(std::string_view text) {
  std::string spaced;
  for (const char byte : text) {
    if (place_ == Place::in_quotes) {
      if (byte == '"') place_ = Place::after_quotes;
    } else if (byte == ' ' || byte == '\t') {
      if (place_ != Place::line_start) place_ = Place::gap;
      continue;
    } else if (byte == '\n') {
      place_ = Place::line_start;
    } else {
      if (place_ == Place::gap) spaced += ' ';
      place_ = byte == '"' && place_ != Place::plain_cell ? Place::in_quotes : Place::plain_cell;
    }
    spaced += byte;
  }
  return spaced;
}

void CsvParser::feed(std::string_view text) {
  const std::string spaced = aligned_ ? single_spaced(text) : "";
  if (aligned_) text = spaced;
  while (true) {
    text.remove_prefix(csv_parse(&*parser_, text.data(), text.size(), end_cell, end_row, this));
    check_limits();
    if (text.empty()) return;
    if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
    if (parser_->quoted != 0) {
      throw InputError(
          "{}:{}: a quoted cell does not end at its closing quote; close it, or double a quote "
          "inside it",
          file_name_, record_->line);
    }
    // A quote inside an unquoted cell, as in 5'11", can only mean itself.
    csv_set_opts(parser_.get(), options & ~CSV_STRICT);
    text.remove_prefix(csv_parse(parser_.get(), text.data(), 1, end_cell, end_row, this));
    csv_set_opts(parser_.get(), options);
  }
}

void CsvParser::check_limits() const {
  const auto check = [&](std::size_t count, std::size_t limit, std::string_view what) {
    if (count <= limit) return;
    throw InputError("{}:{}: over the limit of {} {}", file_name_, record_->line, limit, what);
  };
  check(record_->size(), limits::columns, "columns");
  check(record_->bytes(), limits::row_bytes, "bytes in a row");
  check(std::max(longest_cell_, parser_->entry_pos), limits::cell_bytes,
        "bytes in a cell; is a quote left open?");
}

void CsvParser::end_cell(void* text, std::size_t size, void* parser) {
  auto& self = *static_cast<CsvParser*>(parser);
  self.longest_cell_ = std::max(self.longest_cell_, size);
  self.record_->add({static_cast<const char*>(text), size});
}

void CsvParser::end_row(int /*terminator*/, void* parser) {
  static_cast<CsvParser*>(parser)->complete_ = true;
}

}  // namespace skerry
