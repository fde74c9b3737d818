#include "columns/raw_column.hpp"

#include "base/text.hpp"
#include "data/limits.hpp"
#include "skerry/base/error.hpp"

namespace skerry {

std::string LabelReader::target() const {
  return printable(sheet_.columns()[column_]);
}

bool LabelReader::add(const Record& row) {
  const std::string_view cell = row[column_];
  auto label = vocabulary_.count(cell);
  if (!label && sheet_.is_missing(cell)) {
    // NA may as well be North America.
    const bool may_be_class = !cell.empty() && !sheet_.missing_words().matches(cell);
    if (may_be_class && doubtful_.empty()) doubtful_ = cell;
    if (!may_be_class || !declared_) {
      if (!row.blank() && unlabelled_++ == 0) first_unlabelled_line_ = row.line;
      return false;
    }
  }
  total_line_ = !label && is_total(row[0]) ? row.line : 0;
  if (!declared_ && task_ != TaskKind::classification && numbers_.size() == labels_.size()) {
    const double number = sheet_.number(row, column_).value_or(NAN);
    if (!std::isnan(number)) numbers_.push_back(number);
    if (!std::isnan(number) && vocabulary_.words().size() == limits::classes) {
      labels_.push_back(0);
      return true;
    }
  }
  if (!label) {
    sheet_.check_text(row, column_);
    label = vocabulary_.add(cell, row.line);
  }
  labels_.push_back(*label);
  if (vocabulary_.words().size() > limits::classes) {
    check_classes();
    throw InputError("{}:{}: the target '{}' is over the limit of {} classes", sheet_.name(),
                     row.line, target(), limits::classes);
  }
  if (labels_.size() > limits::rows) {
    throw InputError("{}:{}: over the limit of {} rows", sheet_.name(), row.line, limits::rows);
  }
  return true;
}

void LabelReader::check_classes() const {
  constexpr std::size_t few = 10;
  const auto& words = vocabulary_.words();
  std::size_t numbers = 0;
  std::size_t fractions = 0;
  for (const auto& word : words) {
    const auto numeral = parse_numeral(word.text);
    numbers += numeral ? 1 : 0;
    fractions += numeral && numeral->value != std::floor(numeral->value) ? 1 : 0;
  }
  const bool numeric = 2 * numbers > words.size();
  const bool rarely_repeat = (numeric ? 4 : 2) * words.size() > labels_.size();
  const bool many = words.size() > few || (fractions > 2 && words.size() == labels_.size());
  if (declared_ || !many || !(rarely_repeat || 2 * fractions > words.size())) return;
  throw InputError(
      "{}: the target '{}' looks {}, with {} different values in {} rows, and Skerry only "
      "classifies; choose another with option `target`, or give it to option `categorical` if "
      "these are classes",
      sheet_.name(), target(), numeric ? "continuous" : "like identifiers or free text",
      words.size(), labels_.size());
}

void LabelReader::finish(Table& table, Spellings spellings) {
  if (labels_.empty()) throw InputError("{}: no row has a label in '{}'", sheet_.name(), target());
  if (total_line_ != 0) {
    throw InputError("{}:{}: the last row holds totals; remove it", sheet_.name(), total_line_);
  }
  table.target = sheet_.columns()[column_];
  if (numbers_.size() == labels_.size() &&
      (task_ == TaskKind::regression || vocabulary_.words().size() > 26)) {
    table.classes = {""};
    table.labels.assign(labels_.size(), 0);
    table.targets = std::move(numbers_);
    table.target_style = sheet_.numbers().style(column_);
    table.split_reason = "at random";
    if (!task_) {
      sheet_.notes.push_back(fmt::format(
          "the target '{}' looks continuous, so it is regressed; if these are classes, give "
          "option `task=classification`",
          target()));
    }
    return;
  }
  check_classes();
  auto classes = vocabulary_.categories(spellings, sheet_.name(), table.target);
  if (classes.names.size() == 1) {
    throw InputError("{}: the target '{}' has one class, '{}'; a classifier needs two or more",
                     sheet_.name(), target(), printable(classes.names[0]));
  }
  for (Label& label : labels_) label = classes.of_word[label];
  table.classes = std::move(classes.names);
  table.labels = std::move(labels_);

  if (!classes.note.empty()) sheet_.notes.push_back(classes.note);
  if (unlabelled_ > 0) {
    sheet_.notes.push_back(fmt::format("skipped {} without a label, the first on line {}",
                                       counted(unlabelled_, "row"), first_unlabelled_line_));
  }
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
