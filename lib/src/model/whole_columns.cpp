// Columns in memory are read whole where they hold plain numbers or coded categories. Cell by cell,
// reading would take far longer than predicting.

#include <fmt/format.h>

#include <algorithm>

#include "columns/cells.hpp"
#include "model/input_reader.hpp"

namespace skerry {

/// False if some cell may be refused or stand for a missing one, which `read_cell` must then judge.
bool InputReader::read_plain_numbers(std::size_t input, std::span<const double> numbers,
                                     std::size_t first, std::vector<float>& values) {
  const ModelInput& own = model_.inputs[input];
  const bool has_unit = own.style && !own.style->unit.empty();
  if (!own.categories.empty() || has_unit || !sheet_.missing_words().empty()) return false;
  const double origin = own.origin;
  for (std::size_t row = 0; row < numbers.size(); ++row)
    values[row] = static_cast<float>(numbers[row] - origin);

  Binding& binding = bindings_[input];
  const Bounds bounds = binding.bounds;
  const auto huge = static_cast<float>(NumberReader::largest / 2 - std::abs(origin));
  std::uint32_t gaps = 0;
  std::uint32_t beyond = 0;
  std::uint32_t doubtful = 0;
  for (const float value : values) {
    gaps += value != value ? 1 : 0;
    beyond += (value < bounds.low ? 1 : 0) + (value > bounds.high ? 1 : 0);
    doubtful |= std::abs(value) > huge ? 1 : 0;
  }
  if (doubtful != 0) return false;
  const auto tally = [&](Tally& found, std::size_t rows, const auto& counts) {
    if (rows == 0) return;
    const std::size_t row = std::ranges::find_if(values, counts) - values.begin();
    found.add(first + row + 1, std::isnan(numbers[row]) ? "" : fmt::to_string(numbers[row]));
    found.rows += rows - 1;
  };
  tally(binding.gaps, gaps, [](float value) { return std::isnan(value); });
  tally(binding.beyond_bounds, beyond, [&](float value) { return bounds.excludes(value); });
  return true;
}

/// Each word is looked up once, at the first row that has it.
void InputReader::read_coded_categories(std::size_t input, const CodedText& text, std::size_t first,
                                        std::vector<float>& values) {
  Binding& binding = bindings_[input];
  std::vector<float> of_word(text.words.size(), NAN);
  Record cells;
  for (std::size_t row = first; row < first + values.size(); ++row) {
    float& category = of_word[text.codes[row]];
    if (std::isnan(category)) {
      cells.clear();
      cells.line = row + 1;
      while (cells.size() < binding.column) cells.add("");
      cells.add(text[row]);
      category = binding.categories.find(sheet_, cells, binding.column);
    }
    if (category == unknown_category) binding.gaps.add(row + 1, text[row]);
    values[row - first] = category;
  }
}

void InputReader::read_part(std::span<const NamedColumn> columns, std::size_t first,
                            std::size_t rows, Table& table) {
  table.labels.resize(rows);
  std::vector<std::size_t> by_cell;
  for (std::size_t at = 0; at < bindings_.size(); ++at) {
    std::vector<float>& values = table.columns[at].values;
    values.resize(rows);
    const auto& cells = columns[bindings_[at].column].cells;
    const auto* const coded = std::get_if<CodedText>(&cells);
    if (coded != nullptr && !model_.inputs[at].categories.empty()) {
      read_coded_categories(at, *coded, first, values);
      continue;
    }
    const auto* const numbers = std::get_if<std::vector<double>>(&cells);
    if (numbers == nullptr ||
        !read_plain_numbers(at, std::span(*numbers).subspan(first, rows), first, values))
      by_cell.push_back(at);
  }
  // The sheet lags behind if earlier parts had no need of it.
  while (!by_cell.empty() && record_.line < first + rows && sheet_.next(record_)) {
    if (record_.line <= first) continue;
    for (const std::size_t at : by_cell)
      table.columns[at].values[record_.line - 1 - first] = read_cell(at);
  }
  const auto* const heads = std::get_if<std::vector<std::string>>(&columns[0].cells);
  total_line_ = heads != nullptr && is_total((*heads)[first + rows - 1]) ? first + rows : 0;
}

}  // namespace skerry
