#include "skerry/data/table.hpp"

namespace skerry {

std::vector<std::size_t> Table::class_counts(const Rows& among) const {
  std::vector<std::size_t> counts(classes.size());
  for (const auto row : among) ++counts[labels[row]];
  return counts;
}

Table Table::subset(const Rows& among) const {
  Table part{.target = target, .classes = classes, .groups = groups.subset(among)};
  for (const auto row : among) part.labels.push_back(labels[row]);
  for (const Column& column : columns) {
    std::vector<float>& values =
        part.columns.emplace_back(Column{column.name, column.categories}).values;
    values.reserve(among.size());
    for (const auto row : among) values.push_back(column.values[row]);
  }
  return part;
}

}  // namespace skerry
