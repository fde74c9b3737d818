#include "columns/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/robust.hpp"
#include "skerry/data/splits.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_notes = 10;
constexpr std::size_t most_lines = 10;

/// As "line 7", or "lines 7, 9 and more". `count` rows pass the test.
template <class Test>
std::string lines_where(std::span<const std::size_t> lines, std::size_t count, Test test) {
  std::vector<std::size_t> found;
  for (std::size_t row = 0; row < lines.size() && found.size() < most_lines; ++row) {
    if (test(row)) found.push_back(lines[row]);
  }
  return fmt::format("line{} {}{}", count == 1 ? "" : "s", fmt::join(found, ", "),
                     count > found.size() ? " and more" : "");
}

/// -99, -999 and so on, if no other target is negative. Among prices, no wide gap shows it.
std::optional<double> find_nines(std::span<const double> targets) {
  const double least = std::ranges::min(targets);
  const bool is_nines = least <= -99 && 1 - least == std::pow(10, std::round(std::log10(-least)));
  const auto is_other_negative = [&](double x) { return x < 0 && x != least; };
  if (!is_nines || std::ranges::any_of(targets, is_other_negative)) return std::nullopt;
  return least;
}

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
    notes.push_back(fmt::format(
        "column '{}' has {} far from the rest, such as {:.7g}, on {}", printable(column.name),
        counted(count, "extreme cell"), column.origin + *std::ranges::find_if(numbers, is_extreme),
        lines_where(lines, count,
                    [&](std::size_t row) { return is_extreme(column.values[row]); })));
  }
  if (!further_columns.empty())
    notes.push_back("there are extreme cells also in " + printable_list(further_columns));
  if (!notes.empty())
    notes.emplace_back(
        "by default an extreme cell is read as just beyond the others; if it marks a missing "
        "value, name it with option `missing`");
  return notes;
}

std::optional<std::string> name_extreme_targets(const Table& table,
                                                std::span<const std::size_t> lines) {
  if (table.task() != TaskKind::regression) return std::nullopt;
  const std::vector<double>& targets = table.targets;
  // Floats keep the differences from the median, however far from 0 that lies.
  const double origin = median_target(table, all_rows(table.rows()));
  std::vector<float> numbers;
  numbers.reserve(targets.size());
  for (const double target : targets) numbers.push_back(static_cast<float>(target - origin));
  const Bounds usual = usual_range(numbers);
  const std::optional<double> nines = find_nines(targets);
  const auto is_extreme = [&](double target) {
    return target == nines || usual.excludes(static_cast<float>(target - origin));
  };
  const std::size_t count = std::ranges::count_if(targets, is_extreme);
  if (count == 0) return std::nullopt;
  return fmt::format(
      "the target '{}' has {}, such as {}, on {}; a target is learnt and tested as it stands, so "
      "if that marks a missing value, name it with option `missing`",
      printable(table.target), counted(count, "extreme cell"),
      *std::ranges::find_if(targets, is_extreme),
      lines_where(lines, count, [&](std::size_t row) { return is_extreme(targets[row]); }));
}

}  // namespace skerry
