// Rows with the same inputs make a pattern. In a table of three yes/no columns every pattern
// repeats, and so will the patterns of new rows. A repeat is a copy only where the table is so
// sparse that chance would hardly have put a second row there.

#include "data/copies.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <numeric>

#include "base/numbering.hpp"

namespace skerry {
namespace {

/// The frequencies of a column's values are counted on this many rows.
constexpr std::size_t frequency_rows = 16'384;
/// Where two rows share a value less often than this, the column is as good as continuous.
constexpr double continuous = 1e-3;
/// A table this small may hold every pattern that there is.
constexpr std::size_t few_values = 20;
constexpr std::size_t few_patterns = 200;

/// A row's hash is the sum of these, so that one column can be taken out of it again.
std::uint64_t term(std::size_t column, std::uint32_t key) {
  return scrambled((column + 1) << 32 | key);
}

/// Copies often get serial numbers of their own, so such a column is not compared.
bool is_serial(const Column& column) {
  const std::vector<float>& values = column.values;
  if (!std::ranges::all_of(values, [](float x) { return !(x > std::floor(x)); })) return false;
  Numbering different(values.size());
  for (std::size_t row = 0; row < values.size(); ++row) {
    different.add(key_of(values[row]));
    // Floats round a few long numbers together.
    if (row + 1 - different.size() > values.size() / 100) return false;
  }
  return true;
}

using Values = std::vector<float>;

/// The columns to compare. Adjacent columns of 0 and 1 that are never 1 together are one category,
/// encoded one-hot. They are joined again, since the estimates of chance take columns as
/// independent.
std::vector<const Values*> compared_columns(const Table& table, std::deque<Values>& joined) {
  std::vector<const Values*> columns;
  float levels = 0;
  for (const Column& column : table.columns) {
    const Values& values = column.values;
    const bool binary = std::ranges::all_of(values, [](float x) { return x == 0 || x == 1; });
    const auto apart = [](float a, float b) { return a == 0 || b == 0; };
    if (binary && levels > 0 && std::ranges::equal(*columns.back(), values, apart)) {
      if (++levels == 2) columns.back() = &joined.emplace_back(*columns.back());
      for (std::size_t row = 0; row < values.size(); ++row)
        joined.back()[row] += levels * values[row];
    } else {
      levels = binary ? 1 : 0;
      if (binary || !is_serial(column)) columns.push_back(&values);
    }
  }
  return columns;
}

/// What a copy shares besides its inputs: the label, or for regression the target's number among
/// the different ones.
std::vector<std::uint32_t> answers_of(const Table& table) {
  if (table.task() != TaskKind::regression) return {table.labels.begin(), table.labels.end()};
  Numbering numbering(table.rows());
  std::vector<std::uint32_t> answers;
  for (const double target : table.targets)
    answers.push_back(numbering.add(std::bit_cast<std::uint64_t>(target + 0.0)));
  return answers;
}

struct Pattern {
  std::uint32_t first_row = 0;
  std::uint32_t rows = 0;
  bool mixed_answers = false;
  /// The rows that it would have if the columns were independent.
  double independent_rows = 0;
  /// The rows that differ from it in one column only, and the number of such columns.
  double neighbours = 0;
  std::uint32_t neighbour_columns = 0;
};

class Patterns {
 public:
  std::vector<Pattern> all;
  std::vector<std::uint32_t> of_row;
  /// Numbers the pairs of a pattern and an answer.
  std::vector<std::uint32_t> cell_of_row;
  std::vector<std::uint32_t> rows_of_cell;

  /// For each class, how many times all of its rows were repeated. A pattern's `rows` are without
  /// those repeats.
  std::vector<std::uint32_t> times;
  /// The largest number of different values in a column given to `weigh_by_frequency`.
  std::size_t most_values = 0;

  Patterns(const Table& table, std::span<const Values* const> columns) : hashes_(table.rows()) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const Values& values = *columns[column];
      for (std::size_t row = 0; row < values.size(); ++row)
        hashes_[row] += term(column, key_of(values[row]));
    }
    Numbering numbering(table.rows());
    for (std::uint32_t row = 0; row < table.rows(); ++row) {
      of_row.push_back(numbering.add(hashes_[row]));
      if (of_row.back() == all.size()) all.push_back({.first_row = row});
    }
    if (all.size() < table.rows()) count_rows(table);
  }

  /// Multiplies in how common each pattern's value is. Returns the chance that two rows share one.
  double weigh_by_frequency(const Values& values) {
    const std::size_t sampled = std::min(values.size(), frequency_rows);
    const double one_row = 1 / static_cast<double>(sampled);
    Numbering numbering(sampled);
    std::vector<double> shares(sampled);
    for (std::size_t at = 0; at < sampled; ++at) {
      shares[numbering.add(key_of(values[at * values.size() / sampled]))] += one_row;
    }
    for (Pattern& pattern : all) {
      if (pattern.independent_rows < 1e-9) continue;
      const std::uint32_t value = numbering.find(key_of(values[pattern.first_row]));
      pattern.independent_rows *= value == Numbering::absent ? one_row : shares[value];
    }
    most_values = std::max<std::size_t>(most_values, numbering.size());
    double chance = 0;
    for (const double share : shares) chance += share * share;
    return chance;
  }

  /// Adds the rows that differ from each pattern in this column only. False if there are none.
  bool count_neighbours(std::size_t column, const Values& values) {
    Numbering numbering(all.size());
    std::vector<std::uint32_t> rest_of(all.size());
    std::vector<std::uint32_t> rows_with_rest(all.size());
    for (std::size_t at = 0; at < all.size(); ++at) {
      const std::uint32_t row = all[at].first_row;
      rest_of[at] = numbering.add(hashes_[row] - term(column, key_of(values[row])));
      rows_with_rest[rest_of[at]] += all[at].rows;
    }
    if (numbering.size() == all.size()) return false;
    for (std::size_t at = 0; at < all.size(); ++at) {
      const std::uint32_t others = rows_with_rest[rest_of[at]] - all[at].rows;
      all[at].neighbours += others;
      all[at].neighbour_columns += others > 0 ? 1 : 0;
    }
    return true;
  }

 private:
  /// Where the count of every pattern of a class is a multiple of one number, the class was
  /// repeated that many times, however dense the table is. Chance does not do that to many
  /// patterns.
  void count_rows(const Table& table) {
    constexpr std::size_t fewest_original_rows = 25;
    constexpr std::size_t bits_of_evidence = 16;
    Numbering numbering(table.rows());
    Rows first_rows;
    const std::vector<std::uint32_t> answers = answers_of(table);
    for (std::uint32_t row = 0; row < table.rows(); ++row) {
      Pattern& pattern = all[of_row[row]];
      pattern.mixed_answers |= answers[row] != answers[pattern.first_row];
      cell_of_row.push_back(numbering.add(std::uint64_t{answers[row]} << 32 | of_row[row]));
      if (cell_of_row.back() == rows_of_cell.size()) first_rows.push_back(row);
      rows_of_cell.resize(first_rows.size());
      ++rows_of_cell[cell_of_row.back()];
    }
    const std::size_t classes = std::ranges::max(table.labels) + std::size_t{1};
    std::vector<std::size_t> cells(classes);
    times.resize(classes);
    for (std::size_t cell = 0; cell < rows_of_cell.size(); ++cell) {
      const Label label = table.labels[first_rows[cell]];
      times[label] = std::gcd(times[label], rows_of_cell[cell]);
      ++cells[label];
    }
    const auto is_evident = [](std::size_t factor, std::size_t patterns, std::size_t rows) {
      return factor > 1 && patterns * (std::bit_width(factor) - 1) >= bits_of_evidence &&
             rows >= fewest_original_rows * factor;
    };
    std::uint32_t common = 0;
    for (const auto factor : times) common = std::gcd(common, factor);
    if (!is_evident(common, rows_of_cell.size(), table.rows())) common = 1;
    const std::vector<std::size_t> rows = class_counts(table.labels, classes);
    for (Label label = 0; label < classes; ++label) {
      if (!is_evident(times[label], cells[label], rows[label])) times[label] = common;
    }
    double total = 0;
    for (std::size_t cell = 0; cell < rows_of_cell.size(); ++cell) {
      const std::uint32_t originals = rows_of_cell[cell] / times[table.labels[first_rows[cell]]];
      all[of_row[first_rows[cell]]].rows += originals;
      total += originals;
    }
    for (Pattern& pattern : all) pattern.independent_rows = total;
  }

  std::vector<std::uint64_t> hashes_;
};

/// Whether the table gives every combination of a few values one answer, equally often, as a truth
/// table does. No new row can differ from these, so holding a pattern out would test nothing real.
bool is_truth_table(const Patterns& patterns, std::span<const Values* const> columns) {
  const auto is_given_once = [](const Pattern& pattern) { return pattern.rows == 1; };
  if (patterns.all.size() > few_patterns || !std::ranges::all_of(patterns.all, is_given_once))
    return false;
  std::size_t combinations = 1;
  for (const Values* values : columns) {
    Numbering different(patterns.all.size());
    for (const Pattern& pattern : patterns.all) different.add(key_of((*values)[pattern.first_row]));
    combinations *= different.size();
    if (different.size() > few_values || combinations > patterns.all.size()) return false;
  }
  return true;
}

/// For each pattern, whether its rows are copies.
std::vector<bool> judge(Patterns& patterns, std::span<const Values* const> columns) {
  // Columns depend on each other, so the neighbours give a second estimate of chance.
  std::size_t dense_columns = 0;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    if (patterns.weigh_by_frequency(*columns[at]) > continuous &&
        patterns.count_neighbours(at, *columns[at]))
      ++dense_columns;
  }
  std::vector<bool> copied;
  double repeats = 0;
  double repeats_by_chance = 0;
  double mixed_repeats = 0;
  for (const Pattern& pattern : patterns.all) {
    const bool surrounded = 2 * std::size_t{pattern.neighbour_columns} > dense_columns;
    const double expected =
        std::max(pattern.independent_rows,
                 pattern.neighbours / std::max(1.0, static_cast<double>(dense_columns)));
    copied.push_back(!surrounded && pattern.rows - 1 > 2 * expected);
    if (!surrounded && expected < 1) repeats_by_chance += pattern.rows * expected / 2;
    if (!copied.back()) continue;
    repeats += pattern.rows - 1;
    mixed_repeats += pattern.mixed_answers ? pattern.rows - 1 : 0;
  }
  // Even a sparse table has a few repeats by chance. And copies share their answer.
  const bool beyond_chance = repeats > 2 * repeats_by_chance + 3 * std::sqrt(repeats_by_chance);
  // If the columns have few values and almost every pattern repeats, new rows will repeat old ones
  // too. Such repeats are natural, in whatever way the columns depend on each other.
  const auto lone = static_cast<double>(std::ranges::count(patterns.all, 1U, &Pattern::rows));
  const bool saturated = patterns.most_values <= few_values &&
                         patterns.all.size() <= few_patterns && lone < 0.05 * repeats;
  if (!beyond_chance || saturated || 2 * mixed_repeats > repeats)
    copied.assign(copied.size(), false);
  return copied;
}

/// Keeps one row of a pattern or, if its answers differ, the fewest rows that keep their ratio.
std::vector<bool> find_surplus(const Table& table, const Patterns& patterns) {
  std::vector<std::uint32_t> of_cell = patterns.rows_of_cell;
  std::vector<std::uint32_t> fewest(patterns.all.size(), UINT32_MAX);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::uint32_t& least = fewest[patterns.of_row[row]];
    least = std::min(least, of_cell[patterns.cell_of_row[row]]);
  }
  std::vector<bool> surplus(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::uint32_t& left = of_cell[patterns.cell_of_row[row]];
    surplus[row] = left < fewest[patterns.of_row[row]];
    if (!surplus[row]) left -= fewest[patterns.of_row[row]];
  }
  return surplus;
}

}  // namespace

Copies find_copies(const Table& table) {
  std::deque<Values> joined;
  const std::vector<const Values*> columns = compared_columns(table, joined);
  Patterns patterns(table, columns);
  if (patterns.all.size() == table.rows() || is_truth_table(patterns, columns)) return {};
  const std::vector<bool> copied = judge(patterns, columns);

  Copies copies{.surplus = find_surplus(table, patterns)};
  // For each pattern and answer, its rows so far, and the latest that was no repeat.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> seen(patterns.rows_of_cell.size());
  for (std::uint32_t row = 0; row < table.rows(); ++row) {
    const std::uint32_t pattern = patterns.of_row[row];
    auto& [count, original] = seen[patterns.cell_of_row[row]];
    if (count++ % patterns.times[table.labels[row]] == 0) original = row;
    if (!copied[pattern]) copies.surplus[row] = original != row;
    copies.groups.of_row.push_back(copied[pattern] ? patterns.all[pattern].first_row : original);
    copies.count += copies.groups.of_row.back() != row ? 1 : 0;
  }
  return copies.count > 0 ? copies : Copies{};
}

}  // namespace skerry
