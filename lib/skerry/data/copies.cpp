// Rows with the same inputs make a pattern. In a table of three yes/no columns every pattern
// repeats, and so will the patterns of new rows. A repeat is a copy only where the table is so
// sparse that chance would hardly have put a second row there.

#include "skerry/data/copies.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "skerry/base/numbering.hpp"

namespace skerry {
namespace {

/// The frequencies of a column's values are counted on this many rows.
constexpr std::size_t frequency_rows = 16'384;
/// Where two rows share a value less often than this, the column is as good as continuous.
constexpr double continuous = 1e-3;

/// A row's hash is the sum of these, so that one column can be taken out of it again.
std::uint64_t term(std::size_t column, std::uint32_t key) {
  return scrambled((column + 1) << 32 | key);
}

/// Copies often get serial numbers of their own, so such a column is not compared.
bool is_serial(const Column& column) {
  const std::vector<float>& values = column.values;
  if (!std::ranges::all_of(values, [](float x) { return x == std::floor(x); })) return false;
  Numbering different(values.size());
  for (std::size_t row = 0; row < values.size(); ++row) {
    different.add(key_of(values[row]));
    // Floats round a few long numbers together.
    if (row + 1 - different.size() > values.size() / 100) return false;
  }
  return true;
}

struct Pattern {
  std::uint32_t first_row = 0;
  std::uint32_t rows = 0;
  bool mixed_labels = false;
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

  Patterns(const Table& table, const std::vector<std::size_t>& columns)
      : table_(table), hashes_(table.rows()) {
    std::ranges::transform(table.groups.of_row, hashes_.begin(), scrambled);
    for (const std::size_t column : columns) {
      const std::vector<float>& values = table.columns[column].values;
      for (std::size_t row = 0; row < values.size(); ++row)
        hashes_[row] += term(column, key_of(values[row]));
    }
    Numbering numbering(table.rows());
    for (std::uint32_t row = 0; row < table.rows(); ++row) {
      of_row.push_back(numbering.add(hashes_[row]));
      if (of_row.back() == all.size())
        all.push_back({.first_row = row, .independent_rows = static_cast<double>(table.rows())});
      Pattern& pattern = all[of_row.back()];
      ++pattern.rows;
      pattern.mixed_labels |= table.labels[row] != table.labels[pattern.first_row];
    }
  }

  /// Multiplies in how common each pattern's value is. Returns the chance that two rows share one.
  double weigh_by_frequency(std::size_t column) {
    const std::vector<float>& values = table_.columns[column].values;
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
    double chance = 0;
    for (const double share : shares) chance += share * share;
    return chance;
  }

  /// Adds the rows that differ from each pattern in this column only. False if there are none.
  bool count_neighbours(std::size_t column) {
    const std::vector<float>& values = table_.columns[column].values;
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
  const Table& table_;
  std::vector<std::uint64_t> hashes_;
};

/// For each pattern, whether its rows are copies.
std::vector<bool> judge(Patterns& patterns, const std::vector<std::size_t>& columns) {
  // Columns depend on each other, so the neighbours give a second estimate of chance.
  std::size_t dense_columns = 0;
  for (const std::size_t column : columns) {
    if (patterns.weigh_by_frequency(column) > continuous && patterns.count_neighbours(column))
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
    mixed_repeats += pattern.mixed_labels ? pattern.rows - 1 : 0;
  }
  // Even a sparse table has a few repeats by chance. And copies share their label.
  const bool beyond_chance = repeats > 2 * repeats_by_chance + 3 * std::sqrt(repeats_by_chance);
  if (!beyond_chance || 2 * mixed_repeats > repeats) copied.assign(copied.size(), false);
  // Where most patterns are copies, the whole table was copied, and so was its dense part.
  if (2 * std::count(copied.begin(), copied.end(), true) > std::ssize(copied))
    copied.assign(copied.size(), true);
  return copied;
}

/// Keeps one row of a pattern or, if its labels differ, the fewest rows that keep their ratio.
std::vector<bool> find_surplus(const Table& table, const Patterns& patterns,
                               const std::vector<bool>& copied) {
  std::map<std::uint32_t, std::map<Label, std::size_t>> label_counts;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::uint32_t pattern = patterns.of_row[row];
    if (copied[pattern] && patterns.all[pattern].mixed_labels)
      ++label_counts[pattern][table.labels[row]];
  }
  for (auto& [pattern, counts] : label_counts) {
    std::size_t fewest = table.rows();
    for (const auto& [label, count] : counts) fewest = std::min(fewest, count);
    for (auto& [label, count] : counts) count /= fewest;
  }
  std::vector<bool> surplus(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::uint32_t pattern = patterns.of_row[row];
    if (!copied[pattern]) continue;
    surplus[row] = row != patterns.all[pattern].first_row;
    if (!patterns.all[pattern].mixed_labels) continue;
    std::size_t& to_keep = label_counts[pattern][table.labels[row]];
    surplus[row] = to_keep == 0;
    if (to_keep > 0) --to_keep;
  }
  return surplus;
}

}  // namespace

Copies find_copies(const Table& table) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (!is_serial(table.columns[column])) columns.push_back(column);
  }
  Patterns patterns(table, columns);
  if (patterns.all.size() == table.rows()) return {};
  const std::vector<bool> copied = judge(patterns, columns);
  if (std::find(copied.begin(), copied.end(), true) == copied.end()) return {};

  Copies copies{.surplus = find_surplus(table, patterns, copied)};
  for (std::uint32_t row = 0; row < table.rows(); ++row) {
    const std::uint32_t pattern = patterns.of_row[row];
    copies.groups.of_row.push_back(copied[pattern] ? patterns.all[pattern].first_row : row);
    copies.count += copies.groups.of_row.back() != row ? 1 : 0;
  }
  return copies;
}

}  // namespace skerry
