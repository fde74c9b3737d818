#include "model/input_reader.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "columns/vocabulary.hpp"

namespace skerry {

CategoryIndex::CategoryIndex(std::span<const std::string> categories) {
  for (std::size_t index = 0; index < categories.size(); ++index) {
    by_text_.emplace(categories[index], index);
    const auto [entry, is_new] = by_key_.emplace(spelling_key(categories[index]), index);
    if (!is_new) entry->second = unknown_category;
  }
}

float CategoryIndex::find(Sheet& sheet, const Record& row, std::size_t column) const {
  const auto look_up = [](const auto& categories, const std::string& text) {
    const auto found = categories.find(text);
    return found == categories.end() ? unknown_category : found->second;
  };
  const std::string cell(row[column]);
  if (sheet.missing_words().matches(cell)) return look_up(by_text_, "");
  float index = look_up(by_text_, cell);
  if (index != unknown_category) return index;
  if (is_missing(cell)) return look_up(by_text_, "");
  sheet.check_text(row, column);
  index = look_up(by_text_, composed(cell));
  if (index == unknown_category && parse_numeral(cell)) {
    // Among words, training kept a number such as 10% or 1,000 by its value.
    index =
        look_up(by_text_, fmt::format("{}", static_cast<float>(sheet.numbers().read(row, column))));
  }
  return index != unknown_category ? index : look_up(by_key_, spelling_key(cell));
}

}  // namespace skerry
