#include "columns/sheet.hpp"

#include "base/text.hpp"
#include "columns/names.hpp"
#include "data/limits.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

void check_codes(const NamedColumn& column) {
  const auto* const coded = std::get_if<CodedText>(&column.cells);
  if (coded == nullptr || coded->codes.empty()) return;
  std::uint32_t largest = 0;
  for (const std::uint32_t code : coded->codes) largest = std::max(largest, code);
  if (largest < coded->words.size()) return;
  throw InputError("column '{}' has the code {}, but only {}", printable(column.name), largest,
                   counted(coded->words.size(), "word"));
}

/// Empty for a column of numbers.
std::string_view text_at(const NamedColumn& column, std::size_t row) {
  if (const auto* const coded = std::get_if<CodedText>(&column.cells)) return (*coded)[row];
  const auto* const texts = std::get_if<std::vector<std::string>>(&column.cells);
  return texts != nullptr ? (*texts)[row] : std::string_view();
}

}  // namespace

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
    check_codes(column);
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
    const std::string_view text = text_at(column, index);
    if (text.size() > limits::cell_bytes) {
      throw InputError("{}:{}: over the limit of {} bytes in a cell", name_, row.line,
                       limits::cell_bytes);
    }
    row.add(text);
    const auto* const numbers = std::get_if<std::vector<double>>(&column.cells);
    row.numbers.push_back(numbers != nullptr ? (*numbers)[index] : NAN);
  }
  return true;
}

}  // namespace skerry
