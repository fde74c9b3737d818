#include "columns/raw_column.hpp"

#include <bit>
#include <unordered_map>

#include "base/text.hpp"
#include "data/limits.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// What a cell holds if it is no number. The code rides in the spare bits of a quiet NaN.
enum Code : std::uint32_t { missing_code, na_code, unlisted_code, first_word_code };
constexpr std::uint32_t quiet_nan = 0x7fc00000;

float cell_of(std::uint32_t code) {
  return std::bit_cast<float>(quiet_nan + code);
}

std::uint32_t code_of(float cell) {
  return std::bit_cast<std::uint32_t>(cell) - quiet_nan;
}

[[noreturn]] void refuse_categories(const std::string& where, const std::string& column) {
  throw InputError(
      "{}: column '{}' is over the limit of {} categories; leave it out with option `ignore`",
      where, printable(column), limits::categories);
}

}  // namespace

void RawColumn::add_text(Sheet& sheet, const Record& row, bool known_missing) {
  const std::string_view text = row[place];
  auto word = known_missing ? std::nullopt : vocabulary.count(text);
  if (!word && (known_missing || sheet.is_missing(text))) {
    ++missing;
    has_empty_cell = has_empty_cell || text.empty();
    const bool may_be_word = text == "NA" && !sheet.missing_words().matches_text(text);
    has_na = has_na || may_be_word;
    return cells.push_back(cell_of(may_be_word ? na_code : missing_code));
  }
  if (!word && !overflowed) {
    sheet.check_text(row, place);
    word = vocabulary.add(text, row.line);
    overflowed = vocabulary.words().size() > limits::categories;
    // Words that seldom recur, and dates, will not each become a category.
    if (overflowed && (kind == ColumnKind::categorical ||
                       (words > 2 * limits::categories && !vocabulary.holds_dates(0)))) {
      line_over_limit = row.line;
      if (!may_be_groups) finish(sheet);
    }
  }
  ++words;
  cells.push_back(cell_of(word ? first_word_code + *word : unlisted_code));
}

void RawColumn::finish(const Sheet& sheet) {
  if (line_over_limit != 0)
    refuse_categories(fmt::format("{}:{}", sheet.name(), line_over_limit), name);
  const auto found = words == 0 ? origin_finder.subtract_origin(cells) : 0;
  if (!found) {
    throw InputError(
        "{}: column '{}' has numbers that differ only beyond their seventh digit; if they are "
        "codes, give it to option `categorical`",
        sheet.name(), printable(name));
  }
  origin = *found;
}

Column RawColumn::to_numeric(Sheet& sheet) {
  // The codes in the NaNs have done their job, and equal tables should have equal bits.
  for (float& cell : cells) cell = std::isnan(cell) ? cell_of(missing_code) : cell;
  return {.name = name,
          .values = std::move(cells),
          .style = sheet.numbers().style(place),
          .origin = origin};
}

Column RawColumn::to_categorical(Spellings spellings, Sheet& sheet, std::size_t least_rows) {
  std::unordered_map<float, std::uint32_t> word_of_number;
  // Where empty cells mark what is missing, NA is a word, such as North America.
  const std::string_view na = has_empty_cell ? "NA" : "";
  for (float& cell : cells) {
    if (!std::isnan(cell)) {
      const auto known = word_of_number.find(cell);
      if (known != word_of_number.end()) {
        vocabulary.count_again(known->second);
        cell = cell_of(first_word_code + known->second);
      } else if (vocabulary.words().size() <= limits::categories) {
        const std::uint32_t word = word_of_number[cell] =
            vocabulary.add(fmt::format("{}", cell), 0);
        cell = cell_of(first_word_code + word);
      } else if (least_rows > 1) {
        cell = cell_of(unlisted_code);
      } else {
        refuse_categories(sheet.name(), name);
      }
    } else if (code_of(cell) < unlisted_code) {
      cell = cell_of(first_word_code + vocabulary.add(code_of(cell) == na_code ? na : "", 0));
    }
  }
  auto categories = vocabulary.categories(spellings, sheet.name(), name, least_rows);
  if (!categories.note.empty()) sheet.notes.push_back(categories.note);
  for (float& cell : cells) {
    const std::uint32_t code = code_of(cell);
    const std::uint32_t index =
        code == unlisted_code ? UINT32_MAX : categories.of_word[code - first_word_code];
    cell = index == UINT32_MAX ? unknown_category : static_cast<float>(index);
  }
  return {name, std::move(categories.names), std::move(cells)};
}

}  // namespace skerry
