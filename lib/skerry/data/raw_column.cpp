#include "skerry/data/raw_column.hpp"

#include <bit>
#include <unordered_map>

#include "skerry/base/error.hpp"
#include "skerry/data/limits.hpp"
#include "skerry/data/text.hpp"

namespace skerry {
namespace {

/// A word's index, plus one, rides in the spare bits of a quiet NaN.
constexpr std::uint32_t missing_bits = 0x7fc00000;

float word_cell(std::uint32_t word) {
  return std::bit_cast<float>(missing_bits + 1 + word);
}

[[noreturn]] void refuse_categories(const std::string& where, const std::string& column) {
  throw InputError("{}: column '{}' is over the limit of {} categories; leave it out with --ignore",
                   where, printable(column), limits::categories);
}

}  // namespace

void RawColumn::add_text(CsvFile& file, const Record& row,
                         std::span<const std::string> missing_words) {
  const std::string_view text = row[place];
  auto word = overflowed ? std::nullopt : vocabulary.count(text);
  if (!word && is_missing(text, missing_words)) {
    ++missing;
    cells.push_back(std::bit_cast<float>(missing_bits));
    return;
  }
  if (!word && !overflowed) {
    file.check_text(row, place);
    word = vocabulary.add(text, row.line);
    overflowed = vocabulary.words().size() > limits::categories;
    // Identifiers, free text and dates are no categories; they will be left out.
    const bool recur = words > 2 * limits::categories && overflowed && !holds_dates();
    if (recur || (overflowed && kind == ColumnKind::categorical)) {
      refuse_categories(fmt::format("{}:{}", file.name(), row.line), name);
    }
  }
  ++words;
  cells.push_back(word_cell(word.value_or(0)));
}

bool RawColumn::holds_dates() const {
  std::size_t dates = 0;
  std::size_t others = overflowed ? 0 : numbers();
  for (const auto& word : vocabulary.words()) (is_date(word.text) ? dates : others) += word.count;
  return dates > others || (compact_dates && numbers() > words);
}

Column RawColumn::to_numeric() {
  return {.name = name, .values = std::move(cells)};
}

Column RawColumn::to_categorical(Spellings spellings, CsvFile& file) {
  std::unordered_map<float, std::uint32_t> word_of_number;
  for (float& cell : cells) {
    if (std::bit_cast<std::uint32_t>(cell) == missing_bits) cell = word_cell(vocabulary.add("", 0));
    if (std::isnan(cell)) continue;
    const auto [entry, is_new] = word_of_number.try_emplace(cell);
    if (is_new) entry->second = vocabulary.add(fmt::format("{}", cell), 0);
    if (vocabulary.words().size() > limits::categories + 1) refuse_categories(file.name(), name);
    cell = word_cell(entry->second);
  }
  auto categories = vocabulary.categories(spellings, file.name(), name);
  if (!categories.note.empty()) file.notes.push_back(categories.note);
  for (float& cell : cells) {
    const std::uint32_t word = std::bit_cast<std::uint32_t>(cell) - missing_bits - 1;
    cell = static_cast<float>(categories.of_word[word]);
  }
  return {name, std::move(categories.names), std::move(cells)};
}

}  // namespace skerry
