#include "columns/cells.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/number.hpp"

namespace skerry {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

std::string_view take_digits(std::string_view& text) {
  const auto digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

/// Removes the first of `words` that starts `text`, and returns it.
[[gnu::always_inline]] inline std::string_view take(std::string_view& text, Words words) {
#pragma GCC unroll 8
  for (const std::string_view word : words) {
    if (!text.starts_with(word)) continue;
    text.remove_prefix(word.size());
    return word;
  }
  return {};
}

std::string_view take_currency(std::string_view& text) {
  return take(text, {"$", "€", "£", "¥", "₹"});
}

/// Reads digits with their grouping and decimal mark into `plain`. False if they are malformed.
bool take_mantissa(std::string_view& text, std::string& plain, Numeral& numeral) {
  const std::string_view lead = take_digits(text);
  const bool may_group = !lead.empty() && lead.size() <= 3 && lead[0] != '0';
  plain += lead;
  std::string_view grouping;
  for (std::string_view rest = text;; text = rest) {
    const auto mark = take(rest, {".", ",", " ", "'", "\u00a0", "\u202f", "\u2019"});
    const std::string_view digits = take_digits(rest);
    const bool may_be_decimal = (mark == "." || mark == ",") && mark != grouping;
    if (mark.empty() || (digits.empty() && !may_be_decimal)) return !lead.empty();
    const bool may_be_group = may_group && digits.size() == 3;
    const bool more = rest.starts_with('.') || rest.starts_with(',');
    if (may_be_decimal && !more) {
      numeral.mark = mark[0];
      numeral.ambiguous = may_be_group && grouping.empty();
      (plain += '.') += digits;
      text = rest;
      return true;
    }
    if (!may_be_group || (!grouping.empty() && mark != grouping)) return false;
    grouping = mark;
    if (mark == "." || mark == ",") numeral.mark = mark == "." ? ',' : '.';
    plain += digits;
  }
}

}  // namespace

bool is_missing(std::string_view cell) {
  static constexpr std::array<std::string_view, 13> usual = {
      "", "NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "?"};
  return std::ranges::count(usual, cell) > 0;
}

bool is_total(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  const auto spells = [&](std::string_view word) {
    return std::ranges::equal(cell, word, {}, [](char byte) { return byte | 32; });
  };
  return std::ranges::any_of(Words{"total", "totals", "grand total", "sum"}, spells);
}

std::optional<Numeral> parse_numeral(std::string_view cell) {
  if (cell.empty() || (cell[0] >= 'A' && cell[0] <= 'z')) return std::nullopt;
  Numeral numeral;
  // Accounts put a negative amount in brackets.
  const bool bracketed = cell.starts_with('(') && cell.ends_with(')');
  if (bracketed) cell = cell.substr(1, cell.size() - 2);
  std::string_view sign = bracketed ? "-" : take(cell, {"-", "+", "\u2212"});
  numeral.unit = take_currency(cell);
  if (!numeral.unit.empty()) take(cell, {" ", "\u00a0"});
  if (sign.empty()) sign = take(cell, {"-"});
  std::string plain = sign.empty() || sign == "+" ? "" : "-";
  if (!take_mantissa(cell, plain, numeral)) return std::nullopt;
  if (!take(cell, {"e", "E"}).empty()) {
    (plain += 'e') += take(cell, {"-", "+"});
    plain += take_digits(cell);
    numeral.ambiguous = false;
  } else if (!cell.empty() && numeral.unit.empty()) {
    take(cell, {" ", "\u00a0", "\u202f"});
    numeral.unit = cell.starts_with('%') ? take(cell, {"%"}) : take_currency(cell);
    if (numeral.unit == "%") plain += "e-2";
  }
  const auto value = parse_number<double>(plain);
  if (!value || !cell.empty()) return std::nullopt;
  numeral.value = *value;
  return numeral;
}

std::optional<Numeral> parse_numeral_or_time(std::string_view cell) {
  const auto numeral = parse_numeral(cell);
  if (numeral || cell.find(':') == std::string_view::npos) return numeral;
  const auto time = parse_date(cell);
  if (!time || time->has_day) return std::nullopt;
  return Numeral{.value = time->day_first, .unit = ":"};
}

}  // namespace skerry
