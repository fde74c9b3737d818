// Tells a target of classes from one of amounts, by its different values alone.

#include <algorithm>
#include <cmath>
#include <map>

#include "columns/target_reader.hpp"

namespace skerry {
namespace {

/// For each different number, its rows.
using Histogram = std::map<double, std::size_t>;

/// This many values are a short list of classes, whatever they are.
constexpr std::size_t few = 10;
/// Longer lists of codes than these are rarer than ages, scores and counts of as many values.
constexpr std::size_t most_codes = 50;
constexpr std::size_t most_codes_from_one = 100;
/// A tail is this many neighbouring values that each have fewer than `rare` rows.
constexpr std::ptrdiff_t tail_values = 3;
constexpr std::size_t rare = 5;

/// Amounts thin out towards their ends, while rare classes lie scattered among the codes.
bool has_thin_tail(const Histogram& numbers) {
  const auto is_rare = [](const auto& number, std::size_t rows) { return number.second < rows; };
  return std::search_n(numbers.begin(), numbers.end(), tail_values, rare, is_rare) != numbers.end();
}

/// As 0, 10, 20 and so on: amounts that were rounded.
bool has_wide_equal_steps(const Histogram& numbers) {
  const double step = std::next(numbers.begin())->first - numbers.begin()->first;
  const auto is_other_step = [&](const auto& a, const auto& b) {
    return b.first - a.first != step;
  };
  return step > 1 && std::ranges::adjacent_find(numbers, is_other_step) == numbers.end();
}

bool is_continuous(const Histogram& numbers, std::size_t rows) {
  const std::size_t fractions = std::ranges::count_if(
      numbers, [](const auto& number) { return number.first != std::floor(number.first); });
  if (numbers.size() <= few) return fractions > 2 && numbers.size() == rows;
  const double first = numbers.begin()->first;
  return 2 * fractions > numbers.size() ||
         numbers.size() > (first == 0 || first == 1 ? most_codes_from_one : most_codes) ||
         has_thin_tail(numbers) || has_wide_equal_steps(numbers);
}

}  // namespace

TargetLook look_at_target(std::span<const Vocabulary::Word> words) {
  Histogram numbers;
  std::size_t others = 0;
  std::size_t rows = 0;
  for (const Vocabulary::Word& word : words) {
    rows += word.count;
    if (const auto numeral = parse_numeral_or_time(word.text)) {
      numbers[numeral->value] += word.count;
    } else {
      ++others;
    }
  }
  const std::size_t values = numbers.size() + others;
  if (numbers.size() > others && is_continuous(numbers, rows))
    return {TargetLook::continuous, values};
  if (others > 0 && values > few && 2 * values > rows) return {TargetLook::text, values};
  return {others == 0 && values > 2 ? TargetLook::codes : TargetLook::classes, values};
}

}  // namespace skerry
