// Whole tables of rows that a model has not seen: to test it on, or to predict.

#include "skerry/model/evaluation.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "columns/split_columns.hpp"
#include "columns/vocabulary.hpp"
#include "data/limits.hpp"
#include "model/batch.hpp"
#include "model/input_reader.hpp"
#include "skerry/base/error.hpp"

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

Table test_rows_from(const Model& model, Sheet& sheet) {
  InputReader reader(model, sheet);
  const std::size_t target = reader.place_of(model.target);
  const CategoryIndex classes(model.classes);
  std::optional<GroupColumn> groups;
  if (!model.source.group.empty() &&
      (!sheet.has_header() || sheet.find(model.source.group).size() == 1)) {
    groups.emplace(reader.place_of(model.source.group));
  }

  Table table = empty_table(model);
  NewClasses new_classes;
  std::size_t unlabelled = 0;
  std::size_t total_line = 0;
  while (reader.next() && table.classes.size() <= model.classes.size() + limits::classes) {
    const Record& row = reader.record();
    const float known = classes.find(sheet, row, target);
    if (known == unknown_category && sheet.is_missing(row[target])) {
      unlabelled += row.blank() ? 0 : 1;
      continue;
    }
    total_line = known == unknown_category && is_total(row[0]) ? row.line : 0;
    table.labels.push_back(known == unknown_category ? new_classes.find(table, row[target])
                                                     : static_cast<Label>(known));
    reader.append_to(table);
    if (groups) groups->add(sheet, row);
  }
  if (total_line != 0)
    throw InputError("{}:{}: the last row holds totals; remove it", sheet.name(), total_line);
  check_classes(model, table, sheet.name());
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

Table make_test_rows(const Model& model, std::span<const NamedColumn> columns,
                     const CsvOptions& options) {
  MemorySheet sheet(columns, options);
  sheet.trust_only(model.source.columns);
  return test_rows_from(model, sheet);
}

Predictions predict(const Model& model, std::span<const NamedColumn> columns,
                    const CsvOptions& options) {
  MemorySheet sheet(columns, options);
  sheet.trust_only(model.source.columns);
  InputReader reader(model, sheet);
  Table table = empty_table(model);
  for (; reader.next(); table.labels.push_back(0)) reader.append_to(table);
  Predictions result{table.labels, std::vector<float>(table.rows() * model.classes.size()),
                     reader.notes()};
  const auto store = [&](std::size_t /*thread*/, std::size_t row, Label answer,
                         std::span<const float> scores) {
    result.labels[row] = answer;
    std::ranges::copy(scores, &result.scores[row * scores.size()]);
  };
  predict_rows(model, table, available_threads(), store);
  return result;
}

}  // namespace skerry
