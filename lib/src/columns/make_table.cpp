#include "skerry/columns/make_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/resources.hpp"
#include "base/text.hpp"
#include "columns/audit.hpp"
#include "columns/raw_column.hpp"
#include "columns/split_columns.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// For each column of the file, whether `names` holds it.
std::vector<bool> chosen(const Sheet& sheet, std::span<const std::string> names) {
  std::vector<bool> is_chosen(sheet.columns().size());
  for (const std::string& name : names) {
    const auto found = sheet.find(name);
    if (found.empty()) sheet.find_one(name);  // It throws, and lists the columns.
    for (const std::size_t column : found) is_chosen[column] = true;
  }
  return is_chosen;
}

std::size_t find_target(Sheet& sheet, const TableOptions& options,
                        const std::vector<bool>& ignored) {
  if (options.target.empty()) {
    const auto last = std::find(ignored.rbegin(), ignored.rend(), false);
    if (last == ignored.rend()) throw InputError("{}: every column is ignored", sheet.name());
    const std::size_t target = ignored.rend() - last - 1;
    sheet.notes.push_back(
        fmt::format("the target is the last column, '{}'; option `target` picks another",
                    printable(sheet.columns()[target])));
    return target;
  }
  const std::size_t target = sheet.find_one(options.target);
  if (!ignored[target]) return target;
  throw InputError("{}: the target '{}' is also ignored", sheet.name(), printable(options.target));
}

std::vector<RawColumn> input_columns(const Sheet& sheet, const TableOptions& options,
                                     const std::vector<bool>& ignored, std::size_t target) {
  const auto numeric = chosen(sheet, options.numeric);
  const auto categorical = chosen(sheet, options.categorical);
  std::vector<RawColumn> columns;
  std::map<std::string_view, std::size_t> place_of;
  for (std::size_t place = 0; place < ignored.size(); ++place) {
    if (ignored[place]) continue;
    const std::string& name = sheet.columns()[place];
    if (const auto [first, is_new] = place_of.emplace(name, place); !is_new) {
      throw InputError("{}: columns {} and {} are both named '{}'; rename one", sheet.name(),
                       first->second + 1, place + 1, printable(name));
    }
    if (place == target) continue;
    columns.push_back({.name = name, .place = place});
    if (numeric[place]) columns.back().kind = ColumnKind::numeric;
    if (categorical[place]) columns.back().kind = ColumnKind::categorical;
  }
  return columns;
}

/// Why a column of categories teaches nothing, or empty if it may.
std::string_view fault_of(const Column& column) {
  if (column.categories.empty()) return unrepeated_text;
  return std::ranges::adjacent_find(column.values, std::not_equal_to()) == column.values.end()
             ? "constant"
             : "";
}

std::vector<Column> usable_columns(std::vector<RawColumn> raw, Sheet& sheet, Spellings spellings,
                                   std::size_t file_rows) {
  std::vector<Column> columns;
  std::map<std::string, std::vector<std::string>> left_out;
  for (RawColumn& cells : raw) {
    cells.finish(sheet);
    const ColumnVerdict verdict = infer_kind(cells, sheet, file_rows);
    if (verdict.kind == ColumnKind::unknown) {
      left_out[verdict.reason].push_back(cells.name);
      continue;
    }
    if (!verdict.reason.empty()) sheet.notes.push_back(verdict.reason);
    if (verdict.kind == ColumnKind::numeric) {
      columns.push_back(cells.to_numeric(sheet));
      continue;
    }
    // Free text is not worth a question about its spellings.
    const bool free_text = verdict.least_rows > 1 && spellings == Spellings::infer;
    Column column =
        cells.to_categorical(free_text ? Spellings::keep : spellings, sheet, verdict.least_rows);
    if (const std::string fault(fault_of(column)); !fault.empty()) {
      left_out[fault].push_back(cells.name);
    } else {
      columns.push_back(std::move(column));
    }
  }
  std::string reasons;
  for (const auto& [reason, names] : left_out) {
    sheet.notes.push_back(fmt::format("left out as {}: {}", reason, printable_list(names)));
    reasons += "; " + sheet.notes.back();
  }
  if (columns.empty())
    throw InputError("{}: no column is left to learn from{}", sheet.name(), reasons);
  return columns;
}

void add_remarks(Table& table, Sheet& sheet, std::span<const std::size_t> lines) {
  Source& source = table.source;
  source.notes = std::move(sheet.notes);
  std::ranges::copy(sheet.missing_words().notes(), std::back_inserter(source.notes));
  std::ranges::copy(name_extreme_cells(table, lines), std::back_inserter(source.notes));
  if (const auto names = find_giveaways(table); !names.empty()) {
    source.warnings.push_back(
        fmt::format("{} {} alone gives the target away; if it is known only afterwards, leave it "
                    "out with option `ignore`",
                    names.size() == 1 ? "column" : "each of the columns", printable_list(names)));
  }
}

}  // namespace

Table table_from(Sheet& sheet, const TableOptions& options) {
  const auto ignored = chosen(sheet, options.ignore);
  const std::size_t target = find_target(sheet, options, ignored);
  std::vector<RawColumn> columns = input_columns(sheet, options, ignored, target);
  LabelReader labels(sheet, target, chosen(sheet, options.categorical)[target], options.task);
  std::vector<bool> declared(ignored.size());
  for (const RawColumn& column : columns)
    declared[column.place] = column.kind != ColumnKind::unknown;
  SplitColumns split(sheet, options.split, target, declared);
  for (RawColumn& column : columns) column.may_be_groups = split.may_be_groups(column.place);

  std::vector<std::size_t> lines;
  std::size_t file_rows = 0;
  for (Record row; sheet.next(row); ++file_rows) {
    if (!labels.add(row)) continue;
    for (RawColumn& column : columns) column.add(sheet, row);
    split.add(row);
    lines.push_back(row.line);
    if (lines.size() % 1024 != 0) continue;
    // Training will hold each cell twice, so this refuses long before the system would kill.
    require_memory(2.0 * sizeof(float) * static_cast<double>(lines.size() * columns.size()),
                   fmt::format("{}:{}: the rows up to here", sheet.name(), row.line));
  }

  Table table{.source = {.columns = sheet.columns(),
                         .missing = options.csv.missing,
                         .missing_numbers = sheet.missing_words().numbers()}};
  labels.finish(table, options.spellings);
  for (const std::size_t place : split.finish(table)) {
    const auto is_no_input = [&](const RawColumn& column) {
      return column.place == place && !declared[place];
    };
    if (std::erase_if(columns, is_no_input) == 0) continue;
    sheet.notes.push_back(fmt::format(
        "column '{}' decides the split, and is no input; option `split=random` undoes that",
        printable(sheet.columns()[place])));
  }
  table.columns = usable_columns(std::move(columns), sheet, options.spellings, file_rows);
  if (!options.split.random) keep_copies_together(table);
  add_remarks(table, sheet, lines);
  return table;
}

Table make_table(std::span<const NamedColumn> columns, const TableOptions& options) {
  MemorySheet sheet(columns, options.csv);
  return table_from(sheet, options);
}

}  // namespace skerry
