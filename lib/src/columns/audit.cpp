#include "columns/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/sort.hpp"
#include "base/text.hpp"
#include "data/robust.hpp"
#include "skerry/data/splits.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_notes = 10;
constexpr std::size_t most_lines = 10;
/// The rows on which columns are tried as predictors.
constexpr double sample_rows = 4000;
/// A column gives the target away if it makes at most a tenth of a constant's errors.
constexpr std::size_t error_ratio = 10;

/// Answers the usual class of the nearest value that the training rows have.
class NearestValue {
 public:
  NearestValue(const Table& table, const Column& column, const Rows& training) {
    std::vector<std::pair<float, Label>> cells;
    cells.reserve(training.size());
    for (const auto row : training) cells.emplace_back(key(column.values[row]), table.labels[row]);
    sort_pairs(cells);
    std::ptrdiff_t most = 0;
    for (auto first = cells.begin(); first != cells.end();) {
      const auto end = std::find_if(first, cells.end(), [&](auto cell) { return cell != *first; });
      if (answers_.empty() || answers_.back().first != first->first) {
        answers_.push_back(*first);
        most = 0;
      }
      if (end - first > most) answers_.back() = *first;
      most = std::max(most, end - first);
      first = end;
    }
  }

  Label operator()(float value) const {
    value = key(value);
    const auto above = std::ranges::lower_bound(answers_, std::pair(value, Label{0}));
    if (above == answers_.begin()) return above->second;
    const auto below = above - 1;
    const bool is_below = above == answers_.end() || value - below->first < above->first - value;
    return (is_below ? below : above)->second;
  }

 private:
  /// Being missing is a value too.
  static float key(float value) { return std::isnan(value) ? Bounds().high : value; }

  std::vector<std::pair<float, Label>> answers_;
};

}  // namespace

std::vector<std::string> name_extreme_cells(const Table& table,
                                            std::span<const std::size_t> lines) {
  std::vector<std::string> notes;
  std::vector<std::string> further_columns;
  std::vector<float> numbers;
  for (const Column& column : table.columns) {
    if (!column.categories.empty()) continue;
    numbers.clear();
    std::ranges::copy_if(column.values, std::back_inserter(numbers),
                         [](float x) { return !std::isnan(x); });
    const Bounds usual = usual_range(numbers);
    const auto is_extreme = [&](float x) { return usual.excludes(x); };
    const std::size_t count = std::ranges::count_if(numbers, is_extreme);
    if (count == 0) continue;
    if (notes.size() == most_notes) {
      further_columns.push_back(column.name);
      continue;
    }
    std::vector<std::size_t> found;
    for (std::size_t row = 0; row < table.rows() && found.size() < most_lines; ++row) {
      if (is_extreme(column.values[row])) found.push_back(lines[row]);
    }
    notes.push_back(fmt::format(
        "column '{}' has {} far from the rest, such as {:.7g}, on line{} {}{}",
        printable(column.name), counted(count, "extreme cell"),
        column.origin + *std::ranges::find_if(numbers, is_extreme), count == 1 ? "" : "s",
        fmt::join(found, ", "), count > found.size() ? " and more" : ""));
  }
  if (!further_columns.empty())
    notes.push_back("there are extreme cells also in " + printable_list(further_columns));
  if (!notes.empty())
    notes.emplace_back(
        "by default an extreme cell is read as just beyond the others; if it marks a missing "
        "value, name it with option `missing`");
  return notes;
}

std::vector<std::string> find_giveaways(const Table& table) {
  Rows training = all_rows(table.rows());
  const double spare = 1 - sample_rows / static_cast<double>(table.rows());
  if (spare > 0) take_stratified(training, table.labels, spare, Rng(0));
  // A column that is constant within each group would otherwise be memorised.
  const Rows test = hold_out(training, table.labels, {table.groups.of_row}, 0.5, Rng(0));
  std::vector<std::size_t> counts(table.classes.size());
  for (const auto row : test) ++counts[table.labels[row]];
  const std::size_t baseline = test.size() - std::ranges::max(counts);

  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    if (baseline < error_ratio) break;
    const NearestValue answer(table, column, training);
    std::size_t errors = 0;
    for (auto row = test.begin(); row != test.end() && errors * error_ratio <= baseline; ++row) {
      errors += answer(column.values[*row]) != table.labels[*row] ? 1 : 0;
    }
    if (errors * error_ratio <= baseline) names.push_back(column.name);
  }
  return names;
}

}  // namespace skerry
