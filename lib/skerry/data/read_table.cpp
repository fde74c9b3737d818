#include "skerry/data/read_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "skerry/base/error.hpp"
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
    if (found.empty()) {
      throw InputError("{}: no column is named '{}'; the columns are {}", file.name(),
                       printable(name), printable_list(file.columns()));
    }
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
  const auto is_target = chosen(file, {&options.target, 1});
  const std::size_t target =
      std::find(is_target.begin(), is_target.end(), true) - is_target.begin();
  if (std::count(is_target.begin(), is_target.end(), true) > 1 || ignored[target]) {
    throw InputError("{}: the target '{}' {}", file.name(), printable(options.target),
                     ignored[target] ? "is also ignored" : "names more than one column");
  }
  return target;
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

std::vector<Column> usable_columns(std::vector<RawColumn> raw, CsvFile& file, Spellings spellings) {
  std::vector<Column> columns;
  std::map<std::string, std::vector<std::string>> left_out;
  for (RawColumn& cells : raw) {
    const Verdict verdict = infer_kind(cells, file, raw.size() == 1);
    if (verdict.kind == ColumnKind::unknown) {
      left_out[verdict.reason].push_back(cells.name);
      continue;
    }
    if (!verdict.reason.empty()) file.notes.push_back(verdict.reason);
    Column column = verdict.kind == ColumnKind::numeric ? cells.to_numeric()
                                                        : cells.to_categorical(spellings, file);
    if (column.categories.size() == 1) {
      left_out["constant"].push_back(cells.name);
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

}  // namespace

Table read_table(const std::filesystem::path& path, const TableOptions& options) {
  CsvFile file(path, options.csv, {&options.target, options.target.empty() ? 0U : 1U});
  if (file.columns().size() == 1) {
    throw InputError(
        "{}: found one column only; unless commas, semicolons or tabs part the "
        "cells, give --delimiter",
        file.name());
  }
  const auto ignored = chosen(file, options.ignore);
  const std::size_t target = find_target(file, options, ignored);
  std::vector<RawColumn> columns = input_columns(file, options, ignored, target);
  LabelReader labels(file, target, chosen(file, options.categorical)[target]);
  for (Record row; file.next(row);) {
    if (!labels.add(row, options.csv.missing)) continue;
    for (RawColumn& column : columns) column.add(file, row, options.csv.missing);
  }
  Table table;
  labels.finish(table, options.spellings);
  table.columns = usable_columns(std::move(columns), file, options.spellings);
  table.source = {file.columns(), options.csv.missing, std::move(file.notes)};
  return table;
}

}  // namespace skerry
