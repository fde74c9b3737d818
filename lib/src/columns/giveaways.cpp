// Finds the columns that predict the target too well to be known in advance.

#include <algorithm>
#include <cmath>

#include "base/sort.hpp"
#include "columns/audit.hpp"
#include "skerry/data/encoding.hpp"
#include "skerry/data/splits.hpp"

namespace skerry {
namespace {

/// The rows on which columns are tried as predictors.
constexpr double sample_rows = 4000;
/// A column gives the target away if it makes at most a tenth of a constant's errors.
constexpr std::size_t error_ratio = 10;

/// A column's value, and that row's label or target.
using Cell = std::pair<float, double>;

double truth_of(const Table& table, std::uint32_t row) {
  return table.task() == TaskKind::regression ? table.targets[row] : table.labels[row];
}

/// A number's error is not squared, so that a long tail cannot hide a leak.
double error_of(const Table& table, std::uint32_t row, double answer) {
  const double gap = std::abs(answer - truth_of(table, row));
  return table.task() == TaskKind::regression ? gap : std::min(gap, 1.0);
}

/// The answer of least error for sorted cells of one value: their median, or their usual class.
double best_answer(const Table& table, std::span<const Cell> cells) {
  if (table.task() == TaskKind::regression) return cells[cells.size() / 2].second;
  double best = 0;
  std::ptrdiff_t most = 0;
  for (auto first = cells.begin(); first != cells.end();) {
    const auto end = std::find_if(first, cells.end(), [&](Cell cell) { return cell != *first; });
    if (end - first > most) best = first->second;
    most = std::max(most, end - first);
    first = end;
  }
  return best;
}

/// Answers what is best for the nearest value that the training rows have.
class NearestValue {
 public:
  NearestValue(const Table& table, const Column& column, const Rows& training) {
    std::vector<Cell> cells;
    cells.reserve(training.size());
    for (const auto row : training)
      cells.emplace_back(key(column.values[row]), truth_of(table, row));
    sort_pairs(cells);
    for (auto first = cells.begin(); first != cells.end();) {
      const auto end =
          std::find_if(first, cells.end(), [&](Cell cell) { return cell.first != first->first; });
      answers_.emplace_back(first->first, best_answer(table, {first, end}));
      first = end;
    }
  }

  double operator()(float value) const {
    value = key(value);
    const auto above = std::ranges::lower_bound(answers_, value, {}, &Cell::first);
    if (above == answers_.begin()) return above->second;
    const auto below = above - 1;
    const bool is_below = above == answers_.end() || value - below->first < above->first - value;
    return (is_below ? below : above)->second;
  }

 private:
  /// Being missing is a value too.
  static float key(float value) { return std::isnan(value) ? Bounds().high : value; }

  std::vector<Cell> answers_;
};

/// The best constant's error on these rows. Absent if it misses too few of them to compare with.
std::optional<double> error_of_a_constant(const Table& table, const Rows& rows) {
  if (rows.empty()) return std::nullopt;
  std::vector<Cell> cells;
  for (const auto row : rows) cells.emplace_back(0, truth_of(table, row));
  sort_pairs(cells);
  const double answer = best_answer(table, cells);
  if (rows.size() - std::ranges::count(cells, answer, &Cell::second) < error_ratio)
    return std::nullopt;
  double error = 0;
  for (const auto row : rows) error += error_of(table, row, answer);
  return error;
}

}  // namespace

std::vector<std::string> find_giveaways(const Table& table) {
  Rows training = all_rows(table.rows());
  const double spare = 1 - sample_rows / static_cast<double>(table.rows());
  if (spare > 0) take_stratified(training, table.labels, spare, Rng(0));
  // A column that is constant within each group would otherwise be memorised.
  const Rows test = hold_out(training, table.labels, {table.groups.of_row}, 0.5, Rng(0));
  const std::optional<double> baseline = error_of_a_constant(table, test);
  if (!baseline) return {};

  const double allowed = *baseline / error_ratio;
  std::vector<std::string> names;
  for (const Column& column : table.columns) {
    const NearestValue answer(table, column, training);
    double error = 0;
    for (auto row = test.begin(); row != test.end() && error <= allowed; ++row)
      error += error_of(table, *row, answer(column.values[*row]));
    if (error <= allowed) names.push_back(column.name);
  }
  return names;
}

}  // namespace skerry
