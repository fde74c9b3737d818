#include "skerry/data/read_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "skerry/base/error.hpp"
#include "skerry/base/memory.hpp"
#include "skerry/data/audit.hpp"
#include "skerry/data/inference.hpp"
#include "skerry/data/labels.hpp"
#include "skerry/data/text.hpp"

namespace skerry {
namespace {

/// For each column of the file, whether `names` holds it.
std::vector<bool> chosen(const CsvFile& file, std::span<const std::string> names) {
  std::vector<bool> is_chosen(file.columns().size());
  for (const std::string& name : names) {
    const auto found = file.find(name);
    if (found.empty()) file.find_one(name);  // It throws, and lists the columns.
    for (const std::size_t column : found) is_chosen[column] = true;
  }
  return is_chosen;
}

std::size_t find_target(CsvFile& file, const TableOptions& options,
                        const std::vector<bool>& ignored) {
  if (options.target.empty()) {
    const auto last = std::find(ignored.rbegin(), ignored.rend(), false);
    if (last == ignored.rend()) throw InputError("{}: every column is ignored", file.name());
    const std::size_t target = ignored.rend() - last - 1;
    file.notes.push_back(fmt::format("the target is the last column, '{}'; --target picks another",
                                     printable(file.columns()[target])));
    return target;
  }
  const std::size_t target = file.find_one(options.target);
  if (!ignored[target]) return target;
  throw InputError("{}: the target '{}' is also ignored", file.name(), printable(options.target));
}

std::vector<RawColumn> input_columns(const CsvFile& file, const TableOptions& options,
                                     const std::vector<bool>& ignored, std::size_t target) {
  const auto numeric = chosen(file, options.numeric);
  const auto categorical = chosen(file, options.categorical);
  std::vector<RawColumn> columns;
  std::map<std::string_view, std::size_t> place_of;
  for (std::size_t place = 0; place < ignored.size(); ++place) {
    if (ignored[place]) continue;
    const std::string& name = file.columns()[place];
    if (const auto [first, is_new] = place_of.emplace(name, place); !is_new) {
      throw InputError("{}: columns {} and {} are both named '{}'; rename one", file.name(),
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

std::vector<Column> usable_columns(std::vector<RawColumn> raw, CsvFile& file, Spellings spellings,
                                   std::size_t file_rows) {
  std::vector<Column> columns;
  std::map<std::string, std::vector<std::string>> left_out;
  for (RawColumn& cells : raw) {
    cells.finish(file);
    const Verdict verdict = infer_kind(cells, file, file_rows);
    if (verdict.kind == ColumnKind::unknown) {
      left_out[verdict.reason].push_back(cells.name);
      continue;
    }
    if (!verdict.reason.empty()) file.notes.push_back(verdict.reason);
    if (verdict.kind == ColumnKind::numeric) {
      columns.push_back(cells.to_numeric(file));
      continue;
    }
    // Free text is not worth a question about its spellings.
    const bool free_text = verdict.least_rows > 1 && spellings == Spellings::infer;
    Column column =
        cells.to_categorical(free_text ? Spellings::keep : spellings, file, verdict.least_rows);
    if (const std::string fault(fault_of(column)); !fault.empty()) {
      left_out[fault].push_back(cells.name);
    } else {
      columns.push_back(std::move(column));
    }
  }
  std::string reasons;
  for (const auto& [reason, names] : left_out) {
    file.notes.push_back(fmt::format("left out as {}: {}", reason, printable_list(names)));
    reasons += "; " + file.notes.back();
  }
  if (columns.empty())
    throw InputError("{}: no column is left to learn from{}", file.name(), reasons);
  return columns;
}

void add_remarks(Table& table, CsvFile& file, std::span<const std::size_t> lines) {
  Source& source = table.source;
  source.notes = std::move(file.notes);
  std::ranges::copy(file.missing_words().notes(), std::back_inserter(source.notes));
  std::ranges::copy(name_extreme_cells(table, lines), std::back_inserter(source.notes));
  if (const auto names = find_giveaways(table); !names.empty()) {
    source.warnings.push_back(
        fmt::format("{} {} alone gives the target away; if it is known only afterwards, leave it "
                    "out with --ignore",
                    names.size() == 1 ? "column" : "each of the columns", printable_list(names)));
  }
}

}  // namespace

Table read_table(const std::filesystem::path& path, const TableOptions& options) {
  CsvFile file(path, options.csv,
               {.names = {&options.target, &options.target + (options.target.empty() ? 0 : 1)}});
  if (file.columns().size() == 1) {
    throw InputError("{}: found one column only; name what parts the cells with --delimiter",
                     file.name());
  }
  const auto ignored = chosen(file, options.ignore);
  const std::size_t target = find_target(file, options, ignored);
  std::vector<RawColumn> columns = input_columns(file, options, ignored, target);
  LabelReader labels(file, target, chosen(file, options.categorical)[target]);
  std::vector<bool> declared(ignored.size());
  for (const RawColumn& column : columns)
    declared[column.place] = column.kind != ColumnKind::unknown;
  SplitColumns split(file, options.split, target, declared);
  for (RawColumn& column : columns) column.may_be_groups = split.may_be_groups(column.place);

  std::vector<std::size_t> lines;
  std::size_t file_rows = 0;
  for (Record row; file.next(row); ++file_rows) {
    if (!labels.add(row)) continue;
    for (RawColumn& column : columns) column.add(file, row);
    split.add(row);
    lines.push_back(row.line);
    if (lines.size() % 1024 != 0) continue;
    // Training will hold each cell twice, so this refuses long before the system would kill.
    require_memory(2.0 * sizeof(float) * static_cast<double>(lines.size() * columns.size()),
                   fmt::format("{}:{}: the rows up to here", file.name(), row.line));
  }

  Table table{.source = {.columns = file.columns(),
                         .missing = options.csv.missing,
                         .missing_numbers = file.missing_words().numbers()}};
  labels.finish(table, options.spellings);
  for (const std::size_t place : split.finish(table)) {
    const auto is_no_input = [&](const RawColumn& column) {
      return column.place == place && !declared[place];
    };
    if (std::erase_if(columns, is_no_input) == 0) continue;
    file.notes.push_back(
        fmt::format("column '{}' decides the split, and is no input; --split random undoes that",
                    printable(file.columns()[place])));
  }
  table.columns = usable_columns(std::move(columns), file, options.spellings, file_rows);
  if (!options.split.random) keep_copies_together(table);
  add_remarks(table, file, lines);
  return table;
}

}  // namespace skerry
