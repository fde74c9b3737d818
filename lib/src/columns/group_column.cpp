#include "columns/split_columns.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/numbering.hpp"
#include "columns/vocabulary.hpp"

namespace skerry {

void GroupColumn::add(Sheet& sheet, const Record& row) {
  const std::string_view cell = row[place_];
  if (!keys_.empty() && cell == last_cell_) return keys_.push_back(keys_.back());
  last_cell_ = cell;
  if (sheet.is_missing(cell)) return keys_.push_back(0);
  // Taking two spellings for one group is the safe mistake, since it can leak nothing.
  keys_.push_back(Hash().add(spelling_key(cell)).value());
  const auto numeral = parse_numeral(cell);
  has_fraction_ |= numeral && !numeral->ambiguous && numeral->value != std::floor(numeral->value);
}

RowGroups GroupColumn::groups() const {
  Numbering numbering(keys_.size());
  RowGroups groups;
  for (const std::uint64_t key : keys_) {
    groups.of_row.push_back(numbering.add(key != 0 ? key : groups.of_row.size()));
  }
  return groups;
}

std::vector<std::uint64_t> GroupColumn::keys() const {
  std::vector<std::uint64_t> keys = keys_;
  std::erase(keys, 0U);
  std::ranges::sort(keys);
  return {keys.begin(), std::unique(keys.begin(), keys.end())};
}

std::optional<std::size_t> GroupColumn::repeating_values() const {
  constexpr std::size_t fewest_values = 20;
  const std::size_t groups = this->groups().count();
  const std::size_t values = groups - std::ranges::count(keys_, 0U);
  const bool repeats = 10 * (keys_.size() - groups) >= keys_.size();
  return !has_fraction_ && repeats && values >= fewest_values ? std::optional(values)
                                                              : std::nullopt;
}

}  // namespace skerry
