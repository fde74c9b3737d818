#include "skerry/data/table.hpp"

#include <algorithm>

namespace skerry {

RowGroups RowGroups::subset(const Rows& rows) const {
  RowGroups part{.ordered = ordered};
  if (empty()) return part;
  part.of_row.reserve(rows.size());
  for (const auto row : rows) part.of_row.push_back(of_row[row]);
  return part;
}

std::size_t RowGroups::count() const {
  std::vector<bool> present(empty() ? 0 : std::ranges::max(of_row) + std::size_t{1});
  for (const auto group : of_row) present[group] = true;
  return std::ranges::count(present, true);
}

Dataset Dataset::subset(const Rows& among) const {
  Dataset part{.columns = columns, .class_weights = class_weights, .groups = groups.subset(among)};
  part.values.reserve(among.size() * inputs());
  for (std::size_t index = 0; index < inputs(); ++index) {
    const std::span<const float> all = input(index);
    for (const auto row : among) part.values.push_back(all[row]);
  }
  for (const auto row : among) part.labels.push_back(labels[row]);
  for (std::size_t first = 0; first < targets.size(); first += rows()) {
    for (const auto row : among) part.targets.push_back(targets[first + row]);
  }
  return part;
}

std::vector<std::size_t> class_counts(std::span<const Label> labels, std::size_t classes) {
  std::vector<std::size_t> counts(classes);
  for (const Label label : labels) ++counts[label];
  return counts;
}

void weigh_classes(Dataset& data, std::span<const std::size_t> shares) {
  const std::vector<std::size_t> counts = class_counts(data.labels, data.classes());
  std::size_t total = 0;
  for (Label label = 0; label < counts.size(); ++label)
    total += counts[label] > 0 ? shares[label] : 0;
  for (Label label = 0; label < counts.size(); ++label) {
    data.class_weights[label] = counts[label] == 0
                                    ? 0
                                    : static_cast<double>(data.rows() * shares[label]) /
                                          static_cast<double>(total * counts[label]);
  }
}

void balance_classes(Dataset& data) {
  weigh_classes(data, std::vector<std::size_t>(data.classes(), 1));
}

std::vector<std::size_t> Table::class_counts(const Rows& among) const {
  std::vector<std::size_t> counts(classes.size());
  for (const auto row : among) ++counts[labels[row]];
  return counts;
}

Table Table::subset(const Rows& among) const {
  Table part{.target = target, .classes = classes, .groups = groups.subset(among)};
  for (const auto row : among) part.labels.push_back(labels[row]);
  if (task() == TaskKind::regression) {
    for (const auto row : among) part.targets.push_back(targets[row]);
  }
  for (const Column& column : columns) {
    std::vector<float>& values =
        part.columns.emplace_back(Column{column.name, column.categories}).values;
    values.reserve(among.size());
    for (const auto row : among) values.push_back(column.values[row]);
  }
  return part;
}

}  // namespace skerry
