#include "skerry/data/number_reader.hpp"

#include <limits>

#include "skerry/base/error.hpp"
#include "skerry/data/text.hpp"

namespace skerry {

NumberReader::NumberReader(std::string file_name, std::size_t columns, char delimiter, char decimal)
    : file_name_(std::move(file_name)),
      delimiter_(delimiter),
      decimal_(decimal),
      columns_(columns, {.point = decimal == '.', .comma = decimal == ','}) {}

void NumberReader::survey(const Record& row) {
  for (std::size_t column = 0; column < std::min(row.size(), columns_.size()); ++column) {
    if (const auto numeral = parse_numeral(row[column])) note_mark(*numeral, columns_[column]);
  }
}

void NumberReader::note_mark(const Numeral& numeral, Usage& usage) {
  if (numeral.ambiguous || numeral.mark == 0 || decimal_ != 0) return;
  for (Usage* const scope : {&usage, &file_}) {
    (numeral.mark == '.' ? scope->point : scope->comma) = true;
  }
}

char NumberReader::decimal_mark(const Numeral& ambiguous, const Usage& usage) const {
  if (usage.point || usage.comma) return usage.mark();
  if (usage.assumed != 0) return usage.assumed;
  // Between commas, a cell such as "1,2" is too likely a list to speak for other columns.
  if (delimiter_ != ',' && (file_.point || file_.comma)) return file_.mark();
  if (file_.mark() == '.') return '.';
  return ambiguous.mark == '.' && delimiter_ != ';' ? '.' : '\0';
}

float NumberReader::read_numeral(std::string_view cell, std::size_t column, std::size_t line) {
  constexpr float none = std::numeric_limits<float>::quiet_NaN();
  constexpr std::string_view advice = "give --decimal point or --decimal comma";
  auto numeral = parse_numeral(cell);
  if (!numeral || std::abs(numeral->value) > largest) return none;
  Usage& usage = columns_[column];
  note_mark(*numeral, usage);
  if (numeral->ambiguous) {
    usage.assumed = decimal_mark(*numeral, usage);
    usage.assumed_line = line;
    if (usage.assumed == 0) {
      throw InputError("{}:{}: the '{}' in '{}' may mark decimals or thousands; {}", file_name_,
                       line, numeral->mark, printable(cell), advice);
    }
    if (usage.assumed != numeral->mark) numeral->value *= 1000;
  } else if (numeral->mark != 0 && decimal_ != 0 && numeral->mark != decimal_) {
    return none;
  } else if (numeral->mark != 0 && usage.assumed != 0 && numeral->mark != usage.assumed) {
    throw InputError("{}:{}: '{}' has another decimal mark than was assumed for line {}; {}",
                     file_name_, line, printable(cell), usage.assumed_line, advice);
  }
  if (numeral->value != 0) {
    // A bare amount among dollars is in dollars, but 12 among percentages may be 12% or 1200%.
    const std::string_view unit = numeral->unit;
    const std::string_view earlier = usage.unit.value_or(unit);
    if (unit != earlier && (unit == "%" || earlier == "%" || (!unit.empty() && !earlier.empty()))) {
      throw InputError("{}:{}: '{}' has another unit than the numbers above it", file_name_, line,
                       printable(cell));
    }
    usage.unit = unit.empty() ? earlier : unit;
  }
  usage.plain = usage.unit == "";
  return static_cast<float>(numeral->value);
}

}  // namespace skerry
