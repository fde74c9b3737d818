#include "skerry/data/read_table.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "skerry/base/error.hpp"
#include "skerry/base/number.hpp"
#include "skerry/data/csv_reader.hpp"

namespace skerry {
namespace {

Column make_column(std::string_view name, const std::vector<Record>& rows, std::size_t at,
                   bool numeric) {
  Column column{.name = std::string(name)};
  std::set<std::string_view> words;
  for (const Record& row : rows) {
    const std::string_view cell = row[at];
    words.insert(cell);
    numeric = numeric && (cell.empty() || cell == "NA" || cell == "?" || parse_number<float>(cell));
  }
  if (!numeric) column.categories.assign(words.begin(), words.end());
  for (const Record& row : rows) {
    const auto index = std::ranges::find(column.categories, row[at]) - column.categories.begin();
    column.values.push_back(
        numeric ? parse_number<float>(row[at]).value_or(std::numeric_limits<float>::quiet_NaN())
                : static_cast<float>(index));
  }
  return column;
}

}  // namespace

Table read_table(const std::filesystem::path& path, const TableOptions& options) {
  CsvReader reader(path);
  Record header;
  if (!reader.next(header)) throw InputError("{}: the file is empty", reader.name());
  std::vector<Record> rows;
  for (Record row; reader.next(row); rows.push_back(row)) {
    if (row.size() == header.size()) continue;
    throw InputError("{}:{}: {} cells, not {}", reader.name(), row.line, row.size(), header.size());
  }
  Table table{.target = options.target};
  if (table.target.empty()) table.target = header[header.size() - 1];
  for (std::size_t at = 0; at < header.size(); ++at) {
    if (std::ranges::count(options.ignore, header[at]) > 0) continue;
    Column column = make_column(header[at], rows, at, header[at] != table.target);
    if (column.name != table.target) {
      table.columns.push_back(std::move(column));
      continue;
    }
    table.classes = column.categories;
    for (const float value : column.values) table.labels.push_back(static_cast<Label>(value));
  }
  if (table.classes.size() < 2) {
    throw InputError("{}: no column '{}' with two classes", reader.name(), table.target);
  }
  return table;
}

}  // namespace skerry
