// The target's cells as words, and the classes that they make.

#include "base/text.hpp"
#include "columns/target_reader.hpp"
#include "data/limits.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// Only the rest of the sheet tells whether 9,999 is the user's 9999.
bool is_missing_as_number(Sheet& sheet, const Record& row, std::size_t column) {
  return !sheet.missing_words().empty() &&
         parse_numeral(row[column]).value_or(Numeral{}).ambiguous && !sheet.number(row, column);
}

}  // namespace

bool TargetReader::add_word(const Record& row) {
  const std::string_view cell = row[column_];
  auto label = vocabulary_.count(cell);
  if (!label && sheet_.is_missing(cell)) {
    // NA may as well be North America.
    const bool may_be_class = !cell.empty() && !sheet_.missing_words().matches(cell);
    if (may_be_class && doubtful_.empty()) doubtful_ = cell;
    if (!may_be_class || !declared_) return false;
  }
  if (!label) {
    if (!task_ && is_missing_as_number(sheet_, row, column_)) return false;
    sheet_.check_text(row, column_);
    label = vocabulary_.add(cell, row.line);
    from_memory_ = row.holds_number(column_);
  }
  labels_.push_back(*label);
  if (vocabulary_.words().size() <= limits::classes) return true;
  choose_task();
  if (regresses()) return true;
  throw InputError("{}:{}: the target '{}' is over the limit of {} classes", sheet_.name(),
                   row.line, target(), limits::classes);
}

TargetLook TargetReader::choose_task() {
  if (task_) return {};
  const TargetLook look = look_at_target(vocabulary_.words());
  if (look.kind == TargetLook::continuous) turn_words_into_numbers();
  if (look.kind != TargetLook::text) return look;
  const auto& word = *std::ranges::find_if(
      vocabulary_.words(), [](const auto& one) { return !parse_numeral_or_time(one.text); });
  throw InputError(
      "{}: the target '{}' looks like identifiers or free text, with {} different values in {} "
      "rows, such as '{}' on line {}; choose another with option `target`, or give option "
      "`task=classification` if these are classes",
      sheet_.name(), target(), look.values, labels_.size(), printable(word.text), word.line);
}

void TargetReader::finish_classes(Table& table, Spellings spellings) {
  auto classes = vocabulary_.categories(spellings, sheet_.name(), table.target);
  if (classes.names.size() == 1) {
    throw InputError("{}: the target '{}' has one class, '{}'; a classifier needs two or more",
                     sheet_.name(), target(), printable(classes.names[0]));
  }
  for (Label& label : labels_) label = classes.of_word[label];
  table.classes = std::move(classes.names);
  table.labels = std::move(labels_);

  if (!classes.note.empty()) sheet_.notes.push_back(classes.note);
  if (!doubtful_.empty()) {
    sheet_.notes.push_back(
        declared_ ? fmt::format("took '{0}' for a class; option `missing` '{0}' skips its rows",
                                doubtful_)
                  : fmt::format("took '{}' for no label; if it is a class, give the target to "
                                "option `categorical`",
                                doubtful_));
  }
  const auto counts = class_counts(table.labels, table.classes.size());
  for (std::size_t word = 0; word < classes.of_word.size(); ++word) {
    if (counts[classes.of_word[word]] > 1) continue;
    const auto& lone = vocabulary_.words()[word];
    sheet_.notes.push_back(
        fmt::format("class '{}' has one row only, on line {}", printable(lone.text), lone.line));
    break;
  }
}

}  // namespace skerry
