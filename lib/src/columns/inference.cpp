#include "columns/raw_column.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "base/text.hpp"
#include "columns/names.hpp"
#include "skerry/base/error.hpp"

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

/// Both the name and the values must say so. Neither a rising measurement nor a current called Id
/// numbers the rows.
bool numbers_the_rows(const RawColumn& column, const Sheet& sheet, std::size_t file_rows) {
  const bool unnamed = column.place == 0 && sheet.is_unnamed(0);
  if (!unnamed && !names_a_row_number(column.name)) return false;
  if (column.missing > 0 || !every_number(column, is_whole)) return false;
  // pandas leaves its index without a name, and the index keeps its gaps when rows are dropped.
  const bool is_index = sheet.has_header() && (unnamed || column.name == "Unnamed: 0");
  const auto [least, most] = std::ranges::minmax(column.cells);
  const bool counts = column.cells.size() >= few && most - least < static_cast<float>(file_rows);
  return (is_index || counts) && different_numbers(column, SIZE_MAX) == column.cells.size();
}

ColumnVerdict judge_numbers(const RawColumn& column, const Sheet& sheet, std::size_t file_rows) {
  if (different_numbers(column, 2) == 1) {
    // A mark and empty cells: filling the gaps would erase the column's meaning.
    return column.missing > 0 ? ColumnVerdict{ColumnKind::categorical}
                              : ColumnVerdict{.reason = "constant"};
  }
  if (sheet.columns().size() > 2 && numbers_the_rows(column, sheet, file_rows))
    return {.reason = "row numbers"};
  return {ColumnKind::numeric};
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

[[noreturn]] void refuse_word(const RawColumn& column, const Sheet& sheet) {
  const auto& word = column.vocabulary.words().front();
  throw InputError(
      "{}:{}: '{}' in column '{}' is not a number{}; correct it, name it with option `missing`, or "
      "give "
      "the column to option `categorical` or option `ignore`",
      sheet.name(), word.line, printable(word.text), printable(column.name),
      column.words > 1 ? fmt::format(", nor are {} more cells", column.words - 1) : "");
}

ColumnVerdict judge_words(const RawColumn& column, const Sheet& sheet) {
  if (has_stray_words(column) || holds_measures(column)) refuse_word(column, sheet);
  const auto& words = column.vocabulary.words();
  const std::size_t present = column.cells.size() - column.missing;
  const std::size_t different = words.size() + different_numbers(column, present / 2 + few);
  const bool row_names = column.place == 0 && sheet.has_header() && sheet.is_unnamed(0);
  if (different == column.cells.size() && (row_names || different >= few / 2))
    return {.reason = std::string(unrepeated_text)};
  if (column.overflowed || (different > few && 2 * different > present)) {
    // Names and free text: only a value that recurs in many rows can be learnt from.
    constexpr std::size_t most_categories = 200;
    return {.kind = ColumnKind::categorical,
            .least_rows = std::max<std::size_t>(2, present / most_categories)};
  }
  if (column.numbers() == 0) return {ColumnKind::categorical};
  if (!every_number(column, [](float x) { return std::abs(x) < exact_wholes; })) {
    refuse_word(column, sheet);
  }
  return {ColumnKind::categorical,
          fmt::format("read column '{}' as categories, since line {} has '{}' among its numbers",
                      printable(column.name), words[0].line, printable(words[0].text))};
}

}  // namespace

ColumnVerdict infer_kind(const RawColumn& column, const Sheet& sheet, std::size_t file_rows) {
  if (column.kind == ColumnKind::numeric && column.words > 0) refuse_word(column, sheet);
  if (column.missing == column.cells.size()) {
    return column.has_na && column.has_empty_cell ? ColumnVerdict{ColumnKind::categorical}
                                                  : ColumnVerdict{.reason = "empty"};
  }
  if (column.kind != ColumnKind::unknown) return {column.kind};
  if (column.words == 0) return judge_numbers(column, sheet, file_rows);
  if (column.vocabulary.holds_dates(column.overflowed ? 0 : column.numbers())) {
    return {.reason = "dates or times"};
  }
  return judge_words(column, sheet);
}

}  // namespace skerry
