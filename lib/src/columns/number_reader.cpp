#include "columns/number_reader.hpp"

#include <utility>

#include "base/text.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr std::string_view advice = "give option `decimal=point` or option `decimal=comma`";

/// A bare amount among dollars is in dollars, but 12 among percentages may be 12% or 1200%.
bool clash(std::string_view unit, std::string_view other) {
  return unit != other && (unit == "%" || other == "%" || unit == ":" || other == ":" ||
                           (!unit.empty() && !other.empty()));
}

}  // namespace

NumberReader::NumberReader(std::string file_name, std::span<const std::string> columns,
                           char delimiter, char decimal)
    : file_name_(std::move(file_name)),
      names_(columns.begin(), columns.end()),
      delimiter_(delimiter),
      decimal_(decimal),
      columns_(columns.size(), {.point = decimal == '.', .comma = decimal == ','}) {}

void NumberReader::survey(std::span<const Record> rows) {
  std::vector<Numeral> numerals;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    numerals.clear();
    for (const Record& row : rows) {
      if (column >= row.size()) continue;
      // A further plain number would show nothing that an earlier one has not.
      const bool shown =
          !numerals.empty() && numerals.back().mark == '.' && !numerals.back().ambiguous;
      if (double value = 0; shown && read_plain(row[column], value)) continue;
      if (const auto numeral = parse_numeral(row[column])) {
        numerals.push_back(*numeral);
      } else if (!is_missing(row[column]) && row[column] != names_[column]) {
        columns_[column].has_words = true;
      }
    }
    for (const Numeral& numeral : numerals) note_mark(numeral, columns_[column]);
  }
}

NumberStyle NumberReader::style(std::size_t column) const {
  const Usage& usage = columns_[column];
  NumberStyle style{.unit = std::string(usage.unit.value_or(""))};
  for (const char mark : {usage.mark(), usage.assumed, file_.mark()}) {
    if (style.decimal == 0) style.decimal = mark;
  }
  return style;
}

void NumberReader::note_mark(const Numeral& numeral, Usage& usage) {
  if (numeral.ambiguous || numeral.mark == 0 || decimal_ != 0) return;
  const auto mark = numeral.mark == '.' ? &Usage::point : &Usage::comma;
  usage.*mark = true;
  if (!usage.trusted) return;
  if (delimiter_ != ',' || numeral.mark != ',' || !usage.has_words) file_.*mark = true;
}

char NumberReader::decimal_mark(const Numeral& ambiguous, const Usage& usage) {
  const auto untold = [&] { return !usage.point && !usage.comma && !file_.point && !file_.comma; };
  if (const auto next = untold() ? std::exchange(look_ahead, {}) : nullptr) {
    for (Record row; untold() && next(row);) survey({&row, 1});
  }
  if (usage.point || usage.comma) return usage.mark();
  if (usage.assumed != 0) return usage.assumed;
  if (file_.mark() != 0) return file_.mark();
  if (usage.expected && usage.expected->decimal != 0) return usage.expected->decimal;
  const bool usual = delimiter_ == ',' || (delimiter_ != ';' && untold());
  return ambiguous.mark == '.' && usual ? '.' : '\0';
}

std::string NumberReader::locate(std::string_view cell, std::size_t column,
                                 std::size_t line) const {
  return fmt::format("{}:{}: '{}' in column '{}'", file_name_, line, printable(cell),
                     printable(names_[column]));
}

/// Refuses a mark that shows an earlier numeral to have been misread.
void NumberReader::check_mark(char mark, std::string_view cell, std::size_t column,
                              std::size_t line) const {
  const bool speaks_for_file = !file_.point && !file_.comma && !columns_[column].has_words;
  for (const Usage& usage : speaks_for_file ? columns_ : std::span(columns_).subspan(column, 1)) {
    if (usage.assumed == 0 || usage.assumed == mark) continue;
    throw InputError("{} has another decimal mark than was assumed for line {}; {}",
                     locate(cell, column, line), usage.assumed_line, advice);
  }
}

void NumberReader::check_unit(const Numeral& numeral, std::string_view cell, std::size_t column,
                              std::size_t line) {
  Usage& usage = columns_[column];
  const std::string_view earlier = usage.unit.value_or(numeral.unit);
  if (usage.expected && clash(numeral.unit, usage.expected->unit)) {
    const std::string& unit = usage.expected->unit;
    throw InputError(
        "{} has another unit than in training, where the numbers had {}; write it alike",
        locate(cell, column, line), unit.empty() ? "none" : printable(unit));
  }
  if (clash(numeral.unit, earlier)) {
    throw InputError("{} has another unit than the numbers above it", locate(cell, column, line));
  }
  usage.unit = numeral.unit.empty() ? earlier : numeral.unit;
  usage.plain = usage.unit == "";
}

double NumberReader::read_numeral(std::string_view cell, std::size_t column, std::size_t line) {
  auto numeral = parse_numeral_or_time(cell);
  if (!numeral || std::abs(numeral->value) > largest) return NAN;
  Usage& usage = columns_[column];
  if (numeral->ambiguous) {
    usage.assumed = decimal_mark(*numeral, usage);
    usage.assumed_line = line;
    if (usage.assumed == 0) {
      throw InputError("{} may have a '{}' that marks decimals or thousands; {}",
                       locate(cell, column, line), numeral->mark, advice);
    }
    if (usage.assumed != numeral->mark) {
      // Rounding keeps 1.001 from becoming 1000.9999999999999.
      const double whole = numeral->unit == "%" ? 100 : 1;
      numeral->value = std::round(numeral->value * whole * 1000) / whole;
    }
  } else if (numeral->mark != 0 && decimal_ != 0) {
    if (numeral->mark != decimal_) return NAN;
  } else if (numeral->mark != 0) {
    check_mark(numeral->mark, cell, column, line);
    note_mark(*numeral, usage);
  }
  if (numeral->value != 0) check_unit(*numeral, cell, column, line);
  return numeral->value;
}

}  // namespace skerry
