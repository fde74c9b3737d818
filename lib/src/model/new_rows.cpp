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
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

Table empty_table(const Model& model) {
  Table table{.target = model.target, .classes = model.classes};
  if (model.regression) table.classes = {""};
  for (const ModelInput& input : model.inputs)
    table.columns.push_back({input.name, input.categories});
  return table;
}

/// Adds each row's class or number to a table.
class TargetReader {
 public:
  TargetReader(const Model& model, Sheet& sheet, std::size_t column)
      : model_(model), sheet_(sheet), column_(column), classes_(model.classes) {
    if (model.regression && model.regression->style)
      sheet.numbers().expect(column, *model.regression->style);
  }

  /// False, and adds nothing, if the cell is missing.
  bool add(Table& table, const Record& row) {
    return model_.regression ? add_number(table, row) : add_class(table, row);
  }

  /// The line of the latest row added, if that seems to hold totals, and otherwise 0.
  std::size_t total_line() const { return total_line_; }

 private:
  bool add_class(Table& table, const Record& row) {
    const float known = classes_.find(sheet_, row, column_);
    const bool is_new = known == unknown_category;
    if (is_new && sheet_.is_missing(row[column_])) return false;
    total_line_ = is_new && is_total(row[0]) ? row.line : 0;
    table.labels.push_back(is_new ? new_class(table, row[column_]) : static_cast<Label>(known));
    return true;
  }

  /// Numbers the classes that the model never saw, and adds them to the table.
  Label new_class(Table& table, std::string_view name) {
    const auto [entry, is_new] = new_classes_.emplace(spelling_key(name), table.classes.size());
    if (is_new) table.classes.emplace_back(name);
    return entry->second;
  }

  bool add_number(Table& table, const Record& row) {
    const std::optional<double> number = sheet_.number(row, column_);
    if (!number || (std::isnan(*number) && sheet_.is_missing(row[column_]))) return false;
    if (std::isnan(*number)) {
      throw InputError(
          "{}:{}: '{}' in the target '{}' is not a number; correct it, or name it with option "
          "`missing`",
          sheet_.name(), row.line, printable(row[column_]), printable(model_.target));
    }
    // A word that headed an earlier row too is an ordinary value of its column.
    total_line_ = is_total(row[0]) && ++total_rows_ == 1 ? row.line : 0;
    table.labels.push_back(0);
    table.targets.push_back(*number);
    return true;
  }

  const Model& model_;
  Sheet& sheet_;
  std::size_t column_;
  CategoryIndex classes_;
  std::map<std::string, Label> new_classes_;
  std::size_t total_line_ = 0;
  std::size_t total_rows_ = 0;
};

void check_classes(const Model& model, Table& table, const std::string& file_name) {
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

void predict_classes(const Model& model, const Operations& list, const Table& table, Label* labels,
                     float* scores) {
  const auto store = [&](std::size_t /*thread*/, std::size_t first, std::size_t rows,
                         RowRunner<block_rows>& runner) {
    std::copy_n(runner.classes().begin(), rows, labels + first);
    const auto strips = runner.scores();
    for (std::size_t label = 0; label < strips.size(); ++label) {
      for (std::size_t row = 0; row < rows; ++row)
        scores[(first + row) * strips.size() + label] = strips[label][row];
    }
  };
  visit_blocks(model, list, table, available_threads(), store);
}

}  // namespace

Table test_rows_from(const Model& model, Sheet& sheet) {
  InputReader reader(model, sheet);
  TargetReader targets(model, sheet, reader.place_of(model.target));
  std::optional<GroupColumn> groups;
  if (!model.source.group.empty() &&
      (!sheet.has_header() || sheet.find(model.source.group).size() == 1)) {
    groups.emplace(reader.place_of(model.source.group));
  }

  Table table = empty_table(model);
  std::size_t unlabelled = 0;
  while (reader.next() && table.classes.size() <= model.classes.size() + limits::classes) {
    const Record& row = reader.record();
    if (!targets.add(table, row)) {
      unlabelled += row.blank() ? 0 : 1;
      continue;
    }
    reader.append_to(table);
    if (groups) groups->add(sheet, row);
  }
  if (const std::size_t line = targets.total_line(); line != 0)
    throw InputError("{}:{}: the last row holds totals; remove it", sheet.name(), line);
  const std::string_view answer = model.regression ? "number" : "label";
  if (table.rows() == 0)
    throw InputError("{}: no row has a {} in '{}'", sheet.name(), answer, printable(model.target));
  if (!model.regression) check_classes(model, table, sheet.name());
  if (groups) {
    table.groups = groups->groups();
    table.group_keys = groups->keys();
  }
  table.source.notes = reader.notes();
  if (unlabelled > 0)
    table.source.notes.push_back(fmt::format("skipped {} without a {}", counted(unlabelled, "row"),
                                             model.regression ? "target" : "label"));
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
  const Operations list = operations_of(model);
  const std::size_t rows =
      std::visit([](const auto& cells) { return cells.size(); }, columns[0].cells);
  const std::size_t classes = model.classes.size();
  Predictions result{.labels = std::vector<Label>(model.regression ? 0 : rows),
                     .scores = std::vector<float>(rows * classes),
                     .numbers = std::vector<double>(model.regression ? rows : 0)};
  // Fresh memory for all rows at once would cost more than predicting them.
  const std::size_t part = task_rows * available_threads();
  for (std::size_t first = 0; first < rows; first += part) {
    reader.read_part(columns, first, std::min(part, rows - first), table);
    if (model.regression) {
      predict_numbers(model, list, table, std::span(result.numbers).subspan(first));
    } else {
      predict_classes(model, list, table, &result.labels[first], &result.scores[first * classes]);
    }
  }
  result.notes = reader.notes();
  return result;
}

}  // namespace skerry
