#pragma once

#include <array>
#include <string>
#include <vector>

#include "skerry/data/dataset.hpp"

namespace skerry {

/// How a column's numbers were written.
struct NumberStyle {
  /// '.' or ','; 0 if the file did not show it.
  char decimal = 0;
  /// A percent or currency sign, a colon for times such as 9:30, or empty.
  std::string unit;
};

/// The value of a cell that is none of its column's categories.
inline constexpr float unknown_category = -1;

struct Column {
  std::string name;
  /// Sorted; "" stands for a missing cell. Empty for a numeric column.
  std::vector<std::string> categories;
  /// A number, with NaN for a missing one, or an index into `categories`, or `unknown_category`.
  std::vector<float> values;
  NumberStyle style;
  /// It was subtracted from each number, if floats would have lost their differences otherwise.
  double origin = 0;
};

/// Whether the target is a class or a number.
enum class TaskKind { classification, regression };

/// In the order of TaskKind.
inline constexpr std::array task_names = {"classification", "regression"};

/// What keeps the test rows apart from the training rows.
enum class SplitKind { random, copies, group, order, file, none };

/// In the order of SplitKind.
inline constexpr std::array split_names = {"random", "copies", "group", "order", "file", "none"};

/// What reading a CSV file found, besides its values.
struct Source {
  /// Every column in the file's order: the target and those left out too.
  std::vector<std::string> columns;
  /// The user's own words for a missing value.
  std::vector<std::string> missing;
  /// What the reader left out or decided, for its user to see.
  std::vector<std::string> notes;
  /// Reasons to doubt any model of this table.
  std::vector<std::string> warnings;
  /// The words of `missing` that are numbers. They match by value.
  std::vector<double> missing_numbers;
  /// The column that says which group a row belongs to, if any.
  std::string group;
};

/// Labelled rows as their file gave them, before anything is learnt from them.
struct Table {
  std::vector<Column> columns;
  std::string target;
  std::vector<std::string> classes;
  std::vector<Label> labels;
  /// The file's format fixes the scale, as PROBEN1's does, so scaling to [0, 1] leaves it alone.
  bool prescaled = false;
  Source source;
  RowGroups groups;
  /// Hashes of the values of `source.group`, sorted, for finding them in another file.
  std::vector<std::uint64_t> group_keys;
  /// For each row, whether it is a copy that adds nothing to training. Empty if none is.
  std::vector<bool> surplus;
  /// The split that `groups` makes, and why it is needed, in words that follow "Split:".
  SplitKind split = SplitKind::random;
  std::string split_reason = "at random within each class";
  /// For regression, each row's number. There is then one class, "", which every row has, so that
  /// rows are split and weighed as for any table.
  std::vector<double> targets;
  /// How those numbers were written, so that another file's can be read alike.
  NumberStyle target_style;

  TaskKind task() const {
    return targets.empty() ? TaskKind::classification : TaskKind::regression;
  }
  std::size_t rows() const { return labels.size(); }
  std::vector<std::size_t> class_counts(const Rows& among) const;
  /// The columns, labels, targets and groups of those rows.
  Table subset(const Rows& among) const;
};

}  // namespace skerry
