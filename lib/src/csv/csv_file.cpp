#include "csv/csv_file.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "columns/names.hpp"
#include "skerry/base/error.hpp"
#include "skerry/data/read_table.hpp"

namespace skerry {
namespace {

constexpr std::size_t sample_rows = 200;
constexpr std::size_t sample_bytes = 1 << 22;

/// Without the empty cells at its end.
std::size_t filled_width(const Record& row) {
  std::size_t width = row.size();
  while (width > 0 && row[width - 1].empty()) --width;
  return width;
}

/// Whether each row has a number cut in two at the same place, as 33,6 is between commas.
bool may_split_a_number(std::span<const Record> rows, std::size_t width) {
  for (std::size_t at = 1; at < width; ++at) {
    const auto joins = [&](const Record& row) {
      return at < row.size() && !row[at].empty() &&
             parse_numeral(fmt::format("{},{}", row[at - 1], row[at]));
    };
    if (std::ranges::all_of(rows, joins)) return true;
  }
  return false;
}

/// R writes no cell above its row names. But a stray delimiter also makes a row one cell longer
/// than the header, and taking its first cell for a name would shift the columns.
bool starts_with_row_names(const Record& header, std::span<const Record> rows, char delimiter,
                           bool may_be_unmarked) {
  std::set<std::string_view> names;
  bool quoted = header.starts_with_quote;
  bool counting = rows.size() > 2;
  for (const Record& row : rows) {
    if (row.same_cells(header)) continue;
    if (!names.insert(row[0]).second || parse_numeral(row[0]).value_or(Numeral{}).mark != 0)
      return false;
    quoted = quoted && row.starts_with_quote;
    counting = counting && row[0] == fmt::to_string(names.size());
  }
  if (delimiter == ',' && may_split_a_number(rows, header.size() + 1)) {
    return (counting && !names_a_row_number(header[0])) || (quoted && parse_numeral(rows[0][0]));
  }
  return quoted ||
         (!names_a_row_number(header[0]) && (counting || (may_be_unmarked && rows.size() > 2)));
}

}  // namespace

CsvFile::CsvFile(const std::filesystem::path& path, const CsvOptions& options,
                 const Expectation& expected)
    : reader_(path, options.format, expected.whole_cells) {
  name_ = reader_.name();
  read_sample(options.header_line.value_or(0));
  take_header(options, expected);
  name_columns(column_names(expected), reader_.delimiter(), options);
  if (expected.is_data && has_header()) trust_only(expected.names);
  numbers().survey(filled_sample());
  std::error_code absent;
  if (path == "-" || !std::filesystem::is_regular_file(path, absent)) return;
  numbers().look_ahead = [path, format = CsvFormat{reader_.delimiter(), options.format.encoding},
                          surveyed = ahead_.empty() ? 0 : ahead_.back().line,
                          again = std::shared_ptr<CsvReader>()](Record& row) mutable {
    if (!again) again = std::make_shared<CsvReader>(path, format);
    while (again->next(row)) {
      if (row.line > surveyed) return true;
    }
    return false;
  };
}

void CsvFile::read_sample(std::size_t first_line) {
  Record row;
  for (std::size_t rows = 0, bytes = 0; rows < sample_rows && bytes < sample_bytes;) {
    if (!reader_.next_or_blank(row)) break;
    if (row.line < first_line) continue;
    rows += row.blank() ? 0 : 1;
    bytes += row.bytes() + row.size() + sizeof(Record);
    ahead_.push_back(row.compact());
  }
  if (std::ranges::all_of(ahead_, &Record::blank))
    throw InputError("{}: the file has no rows", name());
}

std::vector<Record> CsvFile::filled_sample() const {
  std::vector<Record> sample;
  std::ranges::remove_copy_if(ahead_, std::back_inserter(sample), &Record::blank);
  return sample;
}

void CsvFile::take_header(const CsvOptions& options, const Expectation& expected) {
  using Kind = TableStart::Kind;
  const std::vector<Record> sample = filled_sample();
  TableStart start{.kind = options.header_line == 0 ? Kind::data : Kind::header};
  if (!options.header_line) start = find_table_start(sample, expected.names);
  if (!options.header_line && expected.is_data && !start.has_expected_name) {
    // A row of data that is mostly empty looks like a title, and one of NA like a header.
    const auto above = std::span(sample).first(start.row + 1);
    const std::size_t row = std::ranges::find_if(above, expected.is_data) - above.begin();
    if (row < above.size()) start = {row, Kind::data};
    while (start.kind == Kind::data && start.row > 0 &&
           sample[start.row - 1].size() == sample[start.row].size()) {
      --start.row;
    }
  }
  const Record& first = sample[start.row];
  if (start.kind == Kind::unclear) {
    throw InputError(
        "{0}:{1}: this row may be column names or data; give option `header={1}` or "
        "option `header=none`",
        name(), first.line);
  }
  if (start.row > 0) notes.push_back(fmt::format("skipped the title above line {}", first.line));
  if (start.kind == Kind::header) header_ = first;
  has_header_ = start.kind == Kind::header;
  if (start.kind == Kind::data && !options.header_line) {
    notes.emplace_back("found no header, so the columns are column1, column2 and so on");
  }
  // Without a header or a title, rows of empty cells at the top are data too.
  const std::size_t first_data_line = has_header()    ? first.line + 1
                                      : start.row > 0 ? first.line
                                                      : 0;
  while (!ahead_.empty() && ahead_.front().line < first_data_line) ahead_.pop_front();
}

std::vector<std::string> CsvFile::column_names(const Expectation& expected) const {
  std::vector<std::string> names;
  const std::vector<Record> sample = filled_sample();
  const std::size_t usual = usual_width(sample);
  std::size_t width = has_header() ? 0 : 1;
  for (const Record& row : sample) {
    if (row.size() == usual) width = std::max(width, filled_width(row));
  }
  // A file to predict needs a clear sign of row names, unless the training file had them too.
  const bool may_be_unmarked =
      !expected.is_data || std::ranges::count(expected.names, "column1") > 0;
  if (header_.size() + 1 == width && width > 2 &&
      starts_with_row_names(header_, sample, reader_.delimiter(), may_be_unmarked)) {
    names.emplace_back();
  }
  for (std::size_t at = 0; at < std::max(filled_width(header_), width); ++at) {
    if (at >= header_.size()) break;
    check_text(header_, at);
    names.emplace_back(header_[at]);
  }
  if (!has_header()) names.resize(width);
  return names;
}

bool CsvFile::next_line(Record& row) {
  if (ahead_.empty()) return reader_.next_or_blank(row);
  row = std::move(ahead_.front());
  ahead_.pop_front();
  return true;
}

/// pandas writes "" for an empty cell that stands alone in its row.
bool CsvFile::is_blank(const Record& row) const {
  return row.blank() && (row.size() != 1 || columns().size() != 1);
}

void CsvFile::count_blank_rows() {
  for (Record row; next_line(row);) {
    if (!is_blank(row)) return ahead_.push_front(std::move(row));
    // In a file of one column, an empty line is a row with an empty cell.
    if (row.size() < columns().size() && columns().size() > 1) continue;
    if (blank_rows_++ == 0) blank_line_ = row.line;
  }
  if (blank_rows_ > 0 && columns().size() > 1) {
    notes.push_back(fmt::format("skipped the empty rows at the end, from line {}", blank_line_));
  }
  blank_rows_ = 0;
}

bool CsvFile::next(Record& row) {
  while (blank_rows_ > 0 || next_line(row)) {
    if (blank_rows_ > 0) {
      --blank_rows_;
      row.clear();
      row.line = blank_line_++;
      while (row.size() < columns().size()) row.add("");
      return true;
    }
    if (is_blank(row)) {
      ahead_.push_front(row.compact());
      count_blank_rows();
      continue;
    }
    if (row.size() < columns().size() || filled_width(row) > columns().size()) {
      throw InputError("{0}:{1}: the table has {3} columns, but this row has {2}", name(), row.line,
                       row.size(), columns().size());
    }
    if (!row.same_cells(header_)) return true;
    if (notes.size() < 10)
      notes.push_back(fmt::format("skipped line {}, the header again", row.line));
  }
  return false;
}

Table read_table(const std::filesystem::path& path, const TableOptions& options) {
  CsvFile file(path, options.csv,
               {.names = {&options.target, &options.target + (options.target.empty() ? 0 : 1)}});
  if (file.columns().size() == 1) {
    throw InputError("{}: found one column only; name what parts the cells with option `delimiter`",
                     file.name());
  }
  return table_from(file, options);
}

}  // namespace skerry
