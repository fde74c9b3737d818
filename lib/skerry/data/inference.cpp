#include "skerry/data/inference.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "skerry/base/error.hpp"
#include "skerry/data/text.hpp"

namespace skerry {
namespace {

/// More different values than this are no longer a short list of codes.
constexpr std::size_t few = 10;
/// From here on a float no longer holds every whole number.
constexpr float exact_wholes = 1 << 24;

/// Counting stops at `enough`.
std::size_t different_numbers(const RawColumn& column, std::size_t enough) {
  std::unordered_set<float> seen;
  float last = NAN;
  for (const float cell : column.cells) {
    if (cell != last && !std::isnan(cell) && seen.insert(cell).second && seen.size() >= enough)
      break;
    last = cell;
  }
  return seen.size();
}

template <class Test>
bool every_number(const RawColumn& column, Test test) {
  return std::ranges::all_of(column.cells, [&](float x) { return std::isnan(x) || test(x); });
}

bool is_whole(float number) {
  return number == std::floor(number);
}

/// Whether one of `words` is a word of the name, as id is of patientId and of "Patient ID".
bool is_named(const RawColumn& column, const std::set<std::string>& words) {
  std::string word;
  char previous = 0;
  for (const char byte : column.name + ' ') {
    const bool letter = (byte | 32) >= 'a' && (byte | 32) <= 'z';
    if (!letter || (byte <= 'Z' && previous >= 'a')) {
      if (words.contains(word)) return true;
      word.clear();
    }
    if (letter) word += static_cast<char>(byte | 32);
    previous = byte;
  }
  return false;
}

/// All different and filling nearly the whole of their range, or serial numbers in the first
/// column.
bool numbers_the_rows(const RawColumn& column) {
  const auto rows = static_cast<float>(column.cells.size());
  if (column.missing > 0 || rows < few) return false;
  const auto [least, most] = std::ranges::minmax(column.cells);
  if (column.place == 0 && least >= 1000 && std::ranges::is_sorted(column.cells) &&
      std::ranges::adjacent_find(column.cells) == column.cells.end()) {
    return true;
  }
  const bool starts_as_a_count = least == 0 || least == 1 || column.place == 0;
  return starts_as_a_count && most - least < 1.1F * rows &&
         different_numbers(column, SIZE_MAX) == column.cells.size();
}

/// Spreadsheets count days from 1900, and computers count seconds or milliseconds from 1970.
bool counts_time(const RawColumn& column) {
  const auto within = [&](float least, float most) {
    return every_number(column, [=](float x) { return x >= least && x <= most; });
  };
  return within(1e9F, 2.2e9F) || within(1e12F, 2.2e12F) ||
         (is_named(column, {"date", "datetime", "timestamp", "dob"}) && within(1e4F, INFINITY));
}

Verdict judge_numbers(const RawColumn& column, bool only_input) {
  if (different_numbers(column, 2) == 1) {
    // A mark and empty cells: filling the gaps would erase the column's meaning.
    if (column.missing > 0) return {ColumnKind::categorical};
    const bool rounded = std::abs(column.cells[0]) >= exact_wholes;
    return {.reason = rounded ? "constant to seven digits" : "constant"};
  }
  if (counts_time(column)) return {.reason = "dates or times"};
  if (!every_number(column, is_whole)) return {ColumnKind::numeric};
  const std::size_t half = column.numbers() / 2 + 1;
  const bool named_id = is_named(column, {"id", "uid", "rowid", "unnamed"}) &&
                        (different_numbers(column, half) == half ||
                         every_number(column, [](float x) { return x >= exact_wholes; }));
  if (named_id || (!only_input && numbers_the_rows(column))) return {.reason = "row identifiers"};
  // The years 2000 to 2035, as a spreadsheet numbers their days.
  if (!every_number(column, [](float x) { return x >= 36'526 && x <= 49'674; }))
    return {ColumnKind::numeric};
  return {ColumnKind::numeric,
          fmt::format("kept column '{}' as numbers, though they may be a spreadsheet's dates",
                      printable(column.name))};
}

/// As in 12 kg: every word is a number followed by the same text.
bool holds_measures(const RawColumn& column) {
  std::set<std::string_view> units;
  for (const auto& word : column.vocabulary.words()) {
    const std::string_view text = word.text;
    const std::size_t end = text.find_last_of("0123456789") + 1;
    if (!parse_numeral(text.substr(0, end))) return false;
    units.insert(text.substr(end));
  }
  return units.size() == 1 && column.vocabulary.words().size() > few;
}

bool has_stray_words(const RawColumn& column) {
  const std::size_t numbers = column.numbers();
  const std::size_t different = column.vocabulary.words().size();
  if (numbers > column.words && column.words <= std::max<std::size_t>(1, numbers / 50)) return true;
  if (numbers > column.words / 4 + 1 && !every_number(column, is_whole)) return true;
  // Many words among many whole numbers are codes, such as ticket numbers.
  if (different > 2 * few && column.words > numbers / 10) return false;
  return different_numbers(column, few + 1) > few && (numbers > column.words || different <= 3);
}

[[noreturn]] void refuse_word(const RawColumn& column, const CsvFile& file) {
  const auto& word = column.vocabulary.words().front();
  throw InputError(
      "{}:{}: '{}' in column '{}' is not a number{}; correct it, name it with --missing, or give "
      "the column to --categorical or --ignore",
      file.name(), word.line, printable(word.text), printable(column.name),
      column.words > 1 ? fmt::format(", nor are {} more cells", column.words - 1) : "");
}

Verdict judge_words(const RawColumn& column, const CsvFile& file) {
  if (has_stray_words(column) || holds_measures(column)) refuse_word(column, file);
  const auto& words = column.vocabulary.words();
  const std::size_t present = column.cells.size() - column.missing;
  const std::size_t different = words.size() + different_numbers(column, present / 2 + few);
  std::size_t spaces = 0;
  for (const auto& word : words) spaces += std::ranges::count(word.text, ' ');
  const bool sentences = words.size() > 2 * few && spaces >= 4 * words.size();
  const bool unique = different == column.cells.size() && different >= few / 2;
  if (column.overflowed || sentences || unique || (different > few && 2 * different > present)) {
    return {.reason = "identifiers or free text"};
  }
  if (column.numbers() == 0) return {ColumnKind::categorical};
  if (!every_number(column, [](float x) { return std::abs(x) < exact_wholes; })) {
    refuse_word(column, file);
  }
  return {ColumnKind::categorical,
          fmt::format("read column '{}' as categories, since line {} has '{}' among its numbers",
                      printable(column.name), words[0].line, printable(words[0].text))};
}

}  // namespace

Verdict infer_kind(const RawColumn& column, const CsvFile& file, bool only_input) {
  if (column.kind == ColumnKind::numeric && column.words > 0) refuse_word(column, file);
  if (column.missing == column.cells.size()) return {.reason = "empty"};
  if (column.kind != ColumnKind::unknown) return {column.kind};
  if (column.place == 0 && file.has_header() && file.is_unnamed(0)) {
    return {.reason = "an unnamed index"};
  }
  if (column.holds_dates()) return {.reason = "dates or times"};
  return column.words == 0 ? judge_numbers(column, only_input) : judge_words(column, file);
}

}  // namespace skerry
