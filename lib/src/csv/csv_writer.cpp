#include "csv/csv_writer.hpp"

#include <csv.h>

#include <algorithm>

#include "base/number.hpp"

namespace skerry {
namespace {

bool is_formula(std::string text) {
  if (text.find_first_of("=+-@\t\r") != 0 || text == "+" || text == "-") return false;
  std::ranges::replace(text, ',', '.');
  return !parse_number<double>(text);
}

}  // namespace

std::string csv_cell(std::string_view text, Formulas formulas) {
  std::string cell(text);
  if (formulas == Formulas::escape && is_formula(cell)) cell.insert(0, 1, '\'');
  const bool padded = cell.starts_with(' ') || cell.ends_with(' ');
  if (!padded && cell.find_first_of(",;\t\"\r\n") == std::string::npos) return cell;
  std::string quoted(2 * cell.size() + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), cell.data(), cell.size()));
  return quoted;
}

std::string csv_row(std::span<const std::string> cells, Formulas formulas) {
  std::string row;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) row += ',';
    row += csv_cell(cell, formulas);
  }
  return row + '\n';
}

}  // namespace skerry
