#include "data/robust.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/numbering.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_codes = 100;
/// Standard errors by which a share must change to count as a swing.
constexpr double significant = 3.5;
/// A peak or a valley makes two swings, and a network follows that with two neurons.
constexpr std::size_t fewest_swings = 3;
/// Unrelated codes swing about every second value, and a measurement far more seldom.
constexpr std::size_t most_values_per_swing = 6;

/// Among the rows that have one value: all of them, and those of one class.
struct Share {
  double rows = 0;
  double members = 0;

  double value() const { return members / rows; }
};

/// The two-proportion z-test.
bool differ(Share a, Share b) {
  const double pooled = (a.members + b.members) / (a.rows + b.rows);
  const double variance = pooled * (1 - pooled) * (1 / a.rows + 1 / b.rows);
  return std::abs(a.value() - b.value()) > significant * std::sqrt(variance);
}

/// The significant rises and falls, which alternate, if the first goes in `direction`.
std::size_t count_swings(const std::vector<Share>& shares, double direction) {
  std::size_t swings = 0;
  auto turn = shares.begin();
  for (auto next = shares.begin(); next != shares.end(); ++next) {
    const auto swings_from = [&](Share start) {
      return direction * (next->value() - start.value()) > 0 && differ(start, *next);
    };
    if (std::none_of(turn, next, swings_from)) continue;
    ++swings;
    direction = -direction;
    turn = next;
  }
  return swings;
}

/// Whether neighbouring values differ in their classes almost as much as any two values do.
/// Codes in an arbitrary order differ just as much, and a measurement changes gradually.
bool is_rough(const std::vector<std::vector<Share>>& shares) {
  const std::size_t values = shares[0].size();
  double neighbours = 0;
  double all = 0;
  for (const std::vector<Share>& share : shares) {
    for (std::size_t a = 0; a < values; ++a) {
      for (std::size_t b = a + 1; b < values; ++b) {
        const double gap = share[a].value() - share[b].value();
        const double square = gap * gap / (1 / share[a].rows + 1 / share[b].rows);
        all += square;
        if (b == a + 1) neighbours += square;
      }
    }
  }
  // There are values / 2 times as many pairs as neighbours. More classes leave less room for
  // chance.
  const double least_ratio = 1 - 0.5 / std::sqrt(static_cast<double>(shares.size() - 1));
  return neighbours * static_cast<double>(values) / 2 >= least_ratio * all;
}

}  // namespace

double median_target(const Table& table, const Rows& rows) {
  std::vector<double> targets;
  targets.reserve(rows.size());
  for (const auto row : rows) targets.push_back(table.targets[row]);
  const auto middle = targets.begin() + std::ssize(targets) / 2;
  std::ranges::nth_element(targets, middle);
  return *middle;
}

std::vector<Label> upper_half(const Table& table, const Rows& rows) {
  std::vector<Label> labels(table.rows());
  if (rows.empty()) return labels;
  const double median = median_target(table, rows);
  // The median itself may be most of the rows, as 0 is among claims. It joins the smaller side.
  const auto above = [&](std::uint32_t row) { return table.targets[row] > median; };
  const auto below = [&](std::uint32_t row) { return table.targets[row] < median; };
  const bool joins_upper = std::ranges::count_if(rows, above) < std::ranges::count_if(rows, below);
  for (const auto row : rows) labels[row] = above(row) || (joins_upper && !below(row)) ? 1 : 0;
  return labels;
}

std::vector<float> find_codes(std::span<const float> values, std::span<const Label> labels,
                              std::size_t classes, const Rows& rows) {
  Numbering numbering(most_codes + 1);
  std::vector<float> codes;
  std::vector<std::uint32_t> members;
  for (const auto row : rows) {
    const float value = values[row];
    if (std::isnan(value)) continue;
    const std::size_t number = numbering.add(key_of(value));
    if (number == codes.size()) {
      if (value != std::floor(value) || number == most_codes) return {};
      codes.push_back(value);
      members.resize(members.size() + classes);
    }
    ++members[number * classes + labels[row]];
  }
  std::ranges::sort(codes);

  std::vector<std::vector<Share>> shares(classes);
  for (const float code : codes) {
    const auto own = std::span(members).subspan(numbering.find(key_of(code)) * classes, classes);
    const double total = std::accumulate(own.begin(), own.end(), 0.0);
    for (Label label = 0; label < classes; ++label)
      shares[label].push_back({total, static_cast<double>(own[label])});
  }
  for (const std::vector<Share>& of_class : shares) {
    const std::size_t swings = std::max(count_swings(of_class, 1), count_swings(of_class, -1));
    if (swings >= fewest_swings && swings * most_values_per_swing >= codes.size()) {
      return is_rough(shares) ? codes : std::vector<float>();
    }
  }
  return {};
}

}  // namespace skerry
