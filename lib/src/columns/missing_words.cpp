#include "columns/sheet.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "columns/cells.hpp"

namespace skerry {
namespace {

/// NaN for a word, and for 1,234, which may be either of two numbers.
double number_in(std::string_view text) {
  const auto numeral = parse_numeral(text);
  return numeral && !(numeral->ambiguous && numeral->mark == ',') ? numeral->value : NAN;
}

}  // namespace

void MissingWords::add(std::span<const std::string> words) {
  // The usual words need no naming, so it is no surprise if a file lacks one.
  for (const std::string& word : words) marks_.push_back({word, number_in(word), is_missing(word)});
}

void MissingWords::add_stored(std::span<const std::string> words, std::span<const double> numbers) {
  for (const std::string& word : words) marks_.push_back({word, NAN, true});
  for (const double number : numbers) marks_.push_back({"", number, true});
}

template <class Test>
bool MissingWords::match(Test test) {
  bool found = false;
  for (Mark& mark : marks_) {
    if (test(mark)) found = mark.matched = true;
  }
  return found;
}

bool MissingWords::matches_text(std::string_view cell) {
  return match([=](const Mark& mark) { return mark.word == cell; });
}

bool MissingWords::matches_number(double number) {
  return match([=](const Mark& mark) { return mark.number == number; });
}

bool MissingWords::matches(std::string_view cell) {
  return !empty() && (matches_text(cell) || matches_number(number_in(cell)));
}

std::vector<double> MissingWords::numbers() const {
  std::vector<double> numbers;
  for (const Mark& mark : marks_) {
    if (!std::isnan(mark.number)) numbers.push_back(mark.number);
  }
  return numbers;
}

std::vector<std::string> MissingWords::notes() const {
  std::vector<std::string> notes;
  for (const Mark& mark : marks_) {
    if (mark.matched) continue;
    notes.push_back(fmt::format("option `missing` '{}' matches no cell", printable(mark.word)));
  }
  return notes;
}

}  // namespace skerry
