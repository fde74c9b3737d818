#include "columns/target_reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/number.hpp"
#include "base/text.hpp"
#include "data/limits.hpp"
#include "skerry/base/error.hpp"

namespace skerry {

TargetReader::TargetReader(Sheet& sheet, std::size_t column, bool declared,
                           std::optional<TaskKind> task)
    : sheet_(sheet),
      column_(column),
      declared_(declared),
      task_is_given_(declared || task),
      task_(declared ? TaskKind::classification : task) {
  if (!declared || task != TaskKind::regression) return;
  throw InputError("{}: the target '{}' cannot be regressed and also given to option `categorical`",
                   sheet.name(), target());
}

std::string TargetReader::target() const {
  return printable(sheet_.columns()[column_]);
}

bool TargetReader::add(const Record& row) {
  if (!(regresses() ? add_number(row) : add_word(row))) {
    if (!row.blank() && skipped_++ == 0) first_skipped_line_ = row.line;
    return false;
  }
  total_line_ = !row.holds_number(0) && is_total(row[0]) ? row.line : 0;
  totals_ += total_line_ != 0 ? 1 : 0;
  if (++rows_ > limits::rows) {
    throw InputError("{}:{}: over the limit of {} rows", sheet_.name(), row.line, limits::rows);
  }
  return true;
}

bool TargetReader::add_number(const Record& row) {
  const auto number = sheet_.number(row, column_);
  if (!number || (std::isnan(*number) && is_missing(row[column_]))) return false;
  if (std::isnan(*number)) {
    sheet_.check_text(row, column_);
    refuse_word(row[column_], row.line);
  }
  numbers_.push_back(*number);
  return true;
}

void TargetReader::turn_words_into_numbers() {
  task_ = TaskKind::regression;
  std::vector<double> of_word;
  for (const auto& word : vocabulary_.words()) {
    of_word.push_back(from_memory_ ? parse_number<double>(word.text).value_or(NAN)
                                   : sheet_.numbers().read_numeral(word.text, column_, word.line));
    if (!(std::abs(of_word.back()) <= NumberReader::largest)) refuse_word(word.text, word.line);
  }
  numbers_.reserve(labels_.size());
  for (const Label word : labels_) numbers_.push_back(of_word[word]);
  labels_ = std::vector<Label>();
}

void TargetReader::refuse_word(std::string_view word, std::size_t line) const {
  const std::string cell =
      fmt::format("{}:{}: '{}' in the target '{}'", sheet_.name(), line, printable(word), target());
  if (is_total(word)) throw InputError("{} starts a row of totals; remove it", cell);
  const auto numeral = parse_numeral(word);
  if (numeral && std::abs(numeral->value) > NumberReader::largest)
    throw InputError("{} is over the limit of {} in size", cell, NumberReader::largest);
  throw InputError(
      "{} is not a number, {}; correct it, name it with option `missing`, or give option "
      "`task=classification` if these are classes",
      cell, task_is_given_ ? "which regression needs" : "though the others look continuous");
}

void TargetReader::finish_numbers(Table& table) {
  if (std::ranges::adjacent_find(numbers_, std::not_equal_to()) == numbers_.end()) {
    throw InputError("{}: the target '{}' is {} in every row, so there is nothing to learn",
                     sheet_.name(), target(), numbers_[0]);
  }
  table.classes = {""};
  table.labels.assign(rows_, 0);
  table.targets = std::move(numbers_);
  table.target_style = sheet_.numbers().style(column_);
  table.split_reason = "at random";
  if (task_is_given_) return;
  sheet_.notes.push_back(
      fmt::format("the target '{}' looks continuous, so this is a regression; if its numbers are "
                  "classes, give option `task=classification`",
                  target()));
}

void TargetReader::finish(Table& table, Spellings spellings) {
  const TargetLook look = choose_task();
  const std::string_view noun = regresses() ? "number" : "label";
  if (rows_ == 0) throw InputError("{}: no row has a {} in '{}'", sheet_.name(), noun, target());
  // "Total" may also be a category. A real row of totals is the only one, or has its own label.
  if (total_line_ != 0 &&
      (regresses() ? totals_ : vocabulary_.words()[labels_.back()].count) == 1) {
    throw InputError("{}:{}: the last row holds totals; remove it", sheet_.name(), total_line_);
  }
  table.target = sheet_.columns()[column_];
  if (skipped_ > 0) {
    sheet_.notes.push_back(fmt::format("skipped {} without a {}, the first on line {}",
                                       counted(skipped_, "row"), regresses() ? "target" : "label",
                                       first_skipped_line_));
  }
  if (regresses()) return finish_numbers(table);
  if (look.kind == TargetLook::codes) {
    sheet_.notes.push_back(
        fmt::format("took the {} different numbers of the target '{}' for classes; if they are "
                    "amounts, give option `task=regression`",
                    look.values, target()));
  }
  finish_classes(table, spellings);
}

}  // namespace skerry
