#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "columns/sheet.hpp"
#include "columns/vocabulary.hpp"
#include "skerry/data/table.hpp"

namespace skerry {

/// What a target's different values suggest that it is.
struct TargetLook {
  enum Kind {
    classes,
    /// Numbers that may be class codes, and may as well be counts or ratings.
    codes,
    continuous,
    /// Words that seldom recur.
    text,
  };
  Kind kind = classes;
  std::size_t values = 0;
};

/// docs/your-data.md states the rule. A few words among continuous numbers do not change it.
TargetLook look_at_target(std::span<const Vocabulary::Word> words);

/// Gathers the target column. Its cells are kept as words until they prove to be continuous, since
/// classes need not be well-formed numbers.
class TargetReader {
 public:
  /// `declared` means that the user called the column categorical, however it looks.
  TargetReader(Sheet& sheet, std::size_t column, bool declared, std::optional<TaskKind> task);

  /// Takes the row's target. False if it has none.
  bool add(const Record& row);
  /// Sets the table's target, classes and labels, and for regression its targets.
  void finish(Table& table, Spellings spellings);

 private:
  // These are in target_labels.cpp.
  bool add_word(const Record& row);
  /// Settles an open task by the words so far.
  TargetLook choose_task();
  void finish_classes(Table& table, Spellings spellings);

  bool add_number(const Record& row);
  void turn_words_into_numbers();
  [[noreturn]] void refuse_word(std::string_view word, std::size_t line) const;
  void finish_numbers(Table& table);

  bool regresses() const { return task_ == TaskKind::regression; }
  std::string target() const;

  Sheet& sheet_;
  std::size_t column_;
  bool declared_;
  bool task_is_given_;
  std::optional<TaskKind> task_;

  Vocabulary vocabulary_;
  /// Each row's word.
  std::vector<Label> labels_;
  /// The words spell numbers from memory, which no decimal mark of the sheet applies to.
  bool from_memory_ = false;
  /// The first label that usually marks a missing value, such as NA.
  std::string doubtful_;
  std::vector<double> numbers_;

  std::size_t rows_ = 0;
  std::size_t skipped_ = 0;
  std::size_t first_skipped_line_ = 0;
  /// The rows that start with a word such as "Total", and the latest row's line if it is one.
  std::size_t totals_ = 0;
  std::size_t total_line_ = 0;
};

}  // namespace skerry
