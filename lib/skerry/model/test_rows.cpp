#include "skerry/model/test_rows.hpp"

#include <algorithm>
#include <map>

#include "skerry/base/error.hpp"
#include "skerry/data/group_column.hpp"
#include "skerry/data/limits.hpp"
#include "skerry/data/text.hpp"
#include "skerry/data/vocabulary.hpp"
#include "skerry/model/row_reader.hpp"

namespace skerry {
namespace {

Table empty_table(const Model& model) {
  Table table{.target = model.target, .classes = model.classes};
  for (const ModelInput& input : model.inputs)
    table.columns.push_back({input.name, input.categories});
  return table;
}

/// Numbers the classes that the model never saw, and adds them to the table.
class NewClasses {
 public:
  Label find(Table& table, std::string_view name) {
    const auto [entry, is_new] = labels_.emplace(spelling_key(name), table.classes.size());
    if (is_new) table.classes.emplace_back(name);
    return entry->second;
  }

 private:
  std::map<std::string, Label> labels_;
};

void check_classes(const Model& model, Table& table, const std::string& file_name) {
  if (table.rows() == 0)
    throw InputError("{}: no row has a label in '{}'", file_name, printable(model.target));
  const auto unknown = std::span(table.classes).subspan(model.classes.size());
  if (unknown.empty()) return;
  if (std::ranges::min(table.labels) >= model.classes.size() || unknown.size() > limits::classes) {
    throw InputError("{}: column '{}' has the labels {}, but the model's classes are {}", file_name,
                     printable(model.target), printable_list(unknown),
                     printable_list(model.classes));
  }
  table.source.warnings.push_back(fmt::format(
      "the model has no class {}, so those rows count as errors", printable_list(unknown)));
}

}  // namespace

Table read_test_rows(const Model& model, const std::filesystem::path& path,
                     const CsvOptions& options) {
  RowReader reader(model, path, options);
  CsvFile& file = reader.file();
  const std::size_t target = reader.place_of(model.target);
  const CategoryIndex classes(model.classes);
  std::optional<GroupColumn> groups;
  if (!model.source.group.empty() &&
      (!file.has_header() || file.find(model.source.group).size() == 1)) {
    groups.emplace(reader.place_of(model.source.group));
  }

  Table table = empty_table(model);
  NewClasses new_classes;
  std::size_t unlabelled = 0;
  std::size_t total_line = 0;
  while (reader.next() && table.classes.size() <= model.classes.size() + limits::classes) {
    const Record& row = reader.record();
    const float known = classes.find(file, row, target);
    if (known == unknown_category && file.is_missing(row[target])) {
      unlabelled += row.blank() ? 0 : 1;
      continue;
    }
    total_line = known == unknown_category && is_total(row[0]) ? row.line : 0;
    table.labels.push_back(known == unknown_category ? new_classes.find(table, row[target])
                                                     : static_cast<Label>(known));
    for (std::size_t at = 0; at < table.columns.size(); ++at)
      table.columns[at].values.push_back(reader.row()[at]);
    if (groups) groups->add(file, row);
  }
  if (total_line != 0)
    throw InputError("{}:{}: the last row holds totals; remove it", file.name(), total_line);
  check_classes(model, table, file.name());
  if (groups) {
    table.groups = groups->groups();
    table.group_keys = groups->keys();
  }
  table.source.notes = reader.notes();
  if (unlabelled > 0)
    table.source.notes.push_back(
        fmt::format("skipped {} without a label", counted(unlabelled, "row")));
  return table;
}

Table match_numeric_table(const Model& model, const Table& table, std::string_view file_name) {
  Table matched = empty_table(model);
  for (Column& column : matched.columns) {
    const auto found = std::ranges::find(table.columns, column.name, &Column::name);
    if (found == table.columns.end() || !column.categories.empty()) {
      throw InputError("{}: the model needs a column named '{}'", file_name,
                       printable(column.name));
    }
    column.values = found->values;
  }
  NewClasses new_classes;
  std::vector<Label> label_of;
  for (const std::string& name : table.classes) {
    const auto known =
        static_cast<Label>(std::ranges::find(model.classes, name) - model.classes.begin());
    label_of.push_back(known < model.classes.size() ? known : new_classes.find(matched, name));
  }
  for (const Label label : table.labels) matched.labels.push_back(label_of[label]);
  return matched;
}

}  // namespace skerry
