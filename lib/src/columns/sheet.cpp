#include "columns/sheet.hpp"

#include "base/text.hpp"
#include "columns/names.hpp"
#include "data/limits.hpp"
#include "skerry/base/error.hpp"

namespace skerry {

void Sheet::name_columns(std::vector<std::string> names, char delimiter,
                         const CsvOptions& options) {
  columns_ = std::move(names);
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    unnamed_.push_back(columns_[at].empty());
    columns_[at] = unnamed_[at] ? fmt::format("column{}", at + 1) : composed(columns_[at]);
    by_key_[name_key(columns_[at])].push_back(at);
  }
  numbers_ = NumberReader(name_, columns_, delimiter, options.decimal);
  missing_words_.add(options.missing);
}

std::vector<std::size_t> Sheet::find(std::string_view name) const {
  const auto alike = by_key_.find(name_key(name));
  if (alike == by_key_.end()) return {};
  std::vector<std::size_t> exact = alike->second;
  std::erase_if(exact,
                [this, text = composed(name)](std::size_t at) { return columns_[at] != text; });
  return exact.empty() ? alike->second : exact;
}

std::size_t Sheet::find_one(std::string_view column) const {
  const auto found = find(column);
  if (found.size() == 1) return found[0];
  throw InputError("{}: {} column is named '{}'; the columns are {}", name(),
                   found.empty() ? "no" : "more than one", printable(column),
                   printable_list(columns_));
}

void Sheet::trust_only(std::span<const std::string> names) {
  for (std::size_t column = 0; column < columns_.size(); ++column) numbers_.trust(column, false);
  for (const std::string& name : names) {
    for (const std::size_t column : find(name)) numbers_.trust(column, true);
  }
}

void Sheet::check_text(const Record& row, std::size_t column) const {
  if (is_utf8(row[column])) return;
  throw InputError(
      "{}:{}: '{}' is not UTF-8; name the encoding, such as option `encoding=windows-1252`", name(),
      row.line, printable(row[column]));
}

MemorySheet::MemorySheet(std::span<const NamedColumn> columns, const CsvOptions& options)
    : cells_(columns) {
  name_ = "the table";
  if (columns.empty() || columns.size() > limits::columns) {
    throw InputError("a table must have from 1 to {} columns, not {}", limits::columns,
                     columns.size());
  }
  Record header;
  std::vector<std::string> names;
  for (const NamedColumn& column : columns) {
    const std::size_t rows =
        std::visit([](const auto& cells) { return cells.size(); }, column.cells);
    if (names.empty()) rows_ = rows;
    if (rows != rows_) {
      throw InputError("column '{}' has {}, but '{}' has {}", printable(column.name),
                       counted(rows, "row"), printable(columns[0].name), rows_);
    }
    header.add(column.name);
    check_text(header, names.size());
    names.emplace_back(header[names.size()]);
  }
  name_columns(std::move(names), ',', options);
  numbers().look_ahead = [this, index = std::size_t{0}](Record& row) mutable {
    return read(index++, row);
  };
}

bool MemorySheet::read(std::size_t index, Record& row) const {
  if (index >= rows_) return false;
  row.clear();
  row.line = index + 1;
  for (const NamedColumn& column : cells_) {
    const auto* const texts = std::get_if<std::vector<std::string>>(&column.cells);
    const std::string_view text = texts != nullptr ? (*texts)[index] : std::string_view();
    if (text.size() > limits::cell_bytes) {
      throw InputError("{}:{}: over the limit of {} bytes in a cell", name_, row.line,
                       limits::cell_bytes);
    }
    row.add(text);
    row.numbers.push_back(texts != nullptr ? NAN : std::get<0>(column.cells)[index]);
  }
  return true;
}

}  // namespace skerry
