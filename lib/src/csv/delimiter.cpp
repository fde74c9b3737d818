#include "csv/csv_parser.hpp"

#include <algorithm>
#include <map>

#include "columns/cells.hpp"
#include "columns/names.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr std::size_t sample_rows = 200;

/// Whether a cell still holds another delimiter, other than as the comma of a number.
bool is_half_cut(const Record& row) {
  for (std::size_t at = 0; at < row.size(); ++at) {
    if (row[at].find_first_of(",;\t|") != std::string_view::npos && !parse_numeral(row[at])) {
      return true;
    }
  }
  return false;
}

/// How many of the first rows `delimiter` cuts into the same number of cells.
std::size_t agreeing_rows(std::string_view text, char delimiter) {
  const bool spaces = delimiter == ' ' || delimiter == aligned_columns;
  const bool has_tabs = spaces && text.find('\t') != text.npos;
  if (text.find(spaces ? ' ' : delimiter) == text.npos && !has_tabs) return 0;
  std::map<std::size_t, std::size_t> rows_of_width;
  CsvParser parser(delimiter, "");
  Record row;
  std::size_t filled_rows = 0;
  try {
    for (std::size_t rows = 0; rows < sample_rows; ++rows) {
      if (!parser.parse(text, row) && !parser.finish(row)) break;
      if (row.blank()) continue;
      ++filled_rows;
      if (!spaces || !is_half_cut(row)) ++rows_of_width[row.size()];
    }
  } catch (const InputError&) {
    // Quotes make no sense with the wrong delimiter. With the right one, reading reports the fault.
    ++rows_of_width[row.size()];
  }
  std::size_t most = 0;
  for (const auto& [width, rows] : rows_of_width) most = std::max(most, width > 1 ? rows : 0);
  // Ordinary text has spaces too, so they count only if they part most rows.
  return spaces && 2 * most < filled_rows ? 0 : most;
}

std::string_view take_line(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("\r\n")));
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  return line;
}

/// Whether the first line has no comma, and each line below it is one number, such as 1,5.
bool is_one_column_of_numbers(std::string_view text) {
  if (take_line(text).find(',') != std::string_view::npos) return false;
  for (std::size_t rows = 0; rows < sample_rows && !text.empty(); ++rows) {
    const std::string_view line = take_line(text);
    if (!is_missing(line) && !parse_numeral(line)) return false;
  }
  return true;
}

}  // namespace

char take_declared_delimiter(std::string& text) {
  const std::size_t end = text.find_first_of("\r\n");
  if (end != 5 || !text.starts_with("sep=") || text[4] == '"') return 0;
  const char delimiter = text[4];
  text.erase(0, end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1));
  return delimiter;
}

char find_delimiter(std::string_view text, std::span<const std::string> whole_cells) {
  char best = ',';
  std::size_t most = agreeing_rows(text, best);
  if (most > 0 && is_one_column_of_numbers(text)) return ';';
  const auto consider = [&](char delimiter, bool wins_tie) {
    const std::size_t rows = agreeing_rows(text, delimiter);
    if (rows == 0 || rows < most + (wins_tie ? 0 : 1)) return;
    best = delimiter;
    most = rows;
  };
  // A comma loses a tie, since it may be a decimal comma.
  for (const char delimiter : {';', '\t'}) consider(delimiter, true);
  std::string_view rest = text;
  if (std::ranges::count(whole_cells, name_key(take_line(rest)), name_key) > 0) return best;
  for (const char delimiter : {'|', aligned_columns, ' '}) consider(delimiter, false);
  return best;
}

}  // namespace skerry
