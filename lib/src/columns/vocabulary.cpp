#include "columns/vocabulary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "columns/cells.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

using Word = Vocabulary::Word;
using Group = std::vector<const Word*>;

std::optional<double> value_of(std::string_view word) {
  constexpr std::size_t exact_digits = 15;
  const auto numeral = parse_numeral(word);
  if (!numeral || !numeral->unit.empty()) return std::nullopt;
  if (std::abs(numeral->value) >= std::pow(10.0, exact_digits)) return std::nullopt;
  return numeral->value + 0.0;
}

/// As in hId beside hid: no one types that by accident.
bool has_inner_capital(const Word* word) {
  const auto turns = [](char a, char b) { return a >= 'a' && a <= 'z' && b >= 'A' && b <= 'Z'; };
  return std::ranges::adjacent_find(word->text, turns) != word->text.end();
}

/// 01 beside 1 or 1E1 beside 10 may be codes, and 1,000 beside 1 may be a thousand.
bool may_be_more_than_its_value(const Word* word) {
  const std::string& text = word->text;
  const bool padded = text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9';
  return padded || text.find_first_of("eE(") != std::string::npos ||
         parse_numeral(text).value_or(Numeral{}).ambiguous;
}

/// Codes such as Aa and AA, versions such as 3.1 and 3.10, or peso and pesó may well differ.
bool may_differ(const std::string& key, const Group& members) {
  if (const auto value = value_of(key)) {
    return *value != std::floor(*value) || std::ranges::any_of(members, may_be_more_than_its_value);
  }
  const auto unlike = [&](const Word* word) {
    return folded(word->text) != folded(members[0]->text);
  };
  return (key.size() < 3 && key != "no") || std::ranges::any_of(members, unlike);
}

auto order(const std::string& name) {
  const double last = std::numeric_limits<double>::infinity();
  return std::tuple(!name.empty(), value_of(name).value_or(last), unaccented(name), name);
}

template <class Key>
std::map<std::string, Group> group(const std::vector<Word>& words, std::size_t least_count,
                                   Key key) {
  std::map<std::string, Group> groups;
  for (const Word& word : words) {
    if (word.count >= least_count) groups[key(word.text)].push_back(&word);
  }
  return groups;
}

}  // namespace

std::string spelling_key(std::string_view word) {
  const auto value = value_of(word);
  if (value) return fmt::format("{}", *value);
  if (word.size() > 1 && word.ends_with('.')) word.remove_suffix(1);
  return unaccented(word);
}

std::optional<std::uint32_t> Vocabulary::count(std::string_view text) {
  const auto found = index_.find(text);
  if (found == index_.end()) return std::nullopt;
  ++words_[found->second].count;
  return found->second;
}

std::uint32_t Vocabulary::add(std::string_view text, std::size_t line) {
  if (const auto known = count(text)) return *known;
  words_.push_back({std::string(text), line, 1});
  return index_.emplace(text, words_.size() - 1).first->second;
}

bool Vocabulary::holds_dates(std::size_t numbers) const {
  // A few short values of digits and dashes, such as 10-10-10, may as well be codes.
  constexpr std::size_t most_codes = 48;
  std::size_t dates = 0;
  std::size_t others = numbers;
  for (const Word& word : words_) {
    const auto date = parse_date(word.text);
    const bool certain = words_.size() > most_codes || word.text.size() > 8 ||
                         word.text.find_first_not_of("0123456789-") != std::string::npos;
    (date && date->has_day && certain ? dates : others) += word.count;
  }
  return dates > others;
}

Vocabulary::Categories Vocabulary::categories(Spellings spellings, std::string_view file,
                                              std::string_view column,
                                              std::size_t least_count) const {
  Categories result;
  auto groups = group(words_, least_count, spelling_key);
  std::string doubt;
  for (const auto& [key, members] : groups) {
    const Word& first = *members.front();
    const auto other = std::ranges::find_if(
        members, [&](const Word* word) { return composed(word->text) != composed(first.text); });
    if (other == members.end() || spellings == Spellings::keep) continue;
    const auto pair =
        fmt::format("'{}' (line {}) and '{}' (line {}) in column '{}'", printable(first.text),
                    first.line, printable((*other)->text), (*other)->line, printable(column));
    result.note = fmt::format("took {} for one value", pair);
    if (spellings == Spellings::merge) continue;
    if (may_differ(key, members)) doubt = pair;
    if (std::ranges::none_of(members, has_inner_capital)) continue;
    result.note = fmt::format("kept {} apart", pair);
    spellings = Spellings::keep;
  }
  if (spellings == Spellings::keep) {
    groups = group(words_, least_count, composed);
  } else if (!doubt.empty()) {
    throw InputError(
        "{}: {} may be one value or two; give option `spellings=merge` or option `spellings=keep`",
        file, doubt);
  }
  std::map<decltype(order("")), const Group*> sorted;
  for (const auto& [key, members] : groups) {
    sorted[order(composed(std::ranges::max(members, {}, &Word::count)->text))] = &members;
  }
  result.of_word.assign(words_.size(), UINT32_MAX);
  for (const auto& [place, members] : sorted) {
    for (const Word* word : *members) result.of_word[word - words_.data()] = result.names.size();
    result.names.push_back(std::get<3>(place));
  }
  return result;
}

}  // namespace skerry
