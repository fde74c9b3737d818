// Usage: time-fit FILE classification|regression SEED
// The C++ side of scripts/bench-binding. It prints the processor seconds of a fit from columns in
// memory, and the network's weights.

#include <fmt/format.h>

#include <ctime>

#include "skerry/data/read_table.hpp"
#include "skerry/model/fit.hpp"

namespace {

template <class Indices>
std::vector<std::string> words_of(const Indices& indices, const std::vector<std::string>& words) {
  std::vector<std::string> cells;
  cells.reserve(indices.size());
  for (const auto index : indices) cells.push_back(words.at(static_cast<std::size_t>(index)));
  return cells;
}

std::vector<skerry::NamedColumn> columns_of(const skerry::Table& table) {
  std::vector<skerry::NamedColumn> columns;
  for (const skerry::Column& column : table.columns) {
    columns.push_back(
        {column.name, std::vector<double>(column.values.begin(), column.values.end())});
    if (!column.categories.empty())
      columns.back().cells = words_of(column.values, column.categories);
  }
  columns.push_back({table.target, table.targets});
  if (table.targets.empty()) columns.back().cells = words_of(table.labels, table.classes);
  return columns;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 4) return 2;
  const skerry::TableOptions options{.task = std::string_view(arguments[2]) == "regression"
                                                 ? skerry::TaskKind::regression
                                                 : skerry::TaskKind::classification};
  const auto columns = columns_of(skerry::read_table(arguments[1], options));
  const auto fit = [&] {
    return skerry::fit(skerry::make_table(columns, options),
                       {.seed = std::stoull(arguments[3]), .test_share = 0});
  };
  // Python's process is warm too.
  fit();
  const std::clock_t start = std::clock();
  const std::size_t weights = fit().model.network.weight_count();
  fmt::print("{} {}\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, weights);
}
