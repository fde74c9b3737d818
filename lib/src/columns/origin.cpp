#include "columns/raw_column.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace skerry {
namespace {

/// Floats suffice if about this many of them lie between a column's quartiles.
constexpr double enough_floats = 128;

struct Spread {
  double median = 0;
  double between_quartiles = 0;

  /// Each different number counts once, so that a frequent 0 or -999 hides nothing.
  explicit Spread(std::vector<double> numbers) {
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    const std::size_t quarter = numbers.size() / 4;
    median = numbers[numbers.size() / 2];
    between_quartiles = numbers[numbers.size() - 1 - quarter] - numbers[quarter];
  }

  bool is_narrow() const {
    return between_quartiles <=
           enough_floats * std::numeric_limits<float>::epsilon() * std::abs(median);
  }
};

/// Whether the numbers are a few whole codes, and floats would merge two even after subtracting
/// `origin`.
bool merges_codes(std::vector<double> numbers, double origin) {
  const std::size_t count = numbers.size();
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  const auto merge = [=](double a, double b) {
    return b - a >= 1 && static_cast<float>(a - origin) == static_cast<float>(b - origin);
  };
  return 4 * numbers.size() <= count && std::ranges::adjacent_find(numbers, merge) != numbers.end();
}

}  // namespace

void OriginFinder::check() {
  next_check_ *= 2;
  // Floats hold every whole number of this size. Larger ones take more rows to tell.
  const bool small = std::ranges::all_of(exact_, [](double x) { return std::abs(x) < 0x1p24; });
  floats_suffice_ =
      !Spread(exact_).is_narrow() && (small || (exact_.size() >= 256 && !merges_codes(exact_, 0)));
  if (floats_suffice_) exact_ = std::vector<double>();
}

std::optional<double> OriginFinder::subtract_origin(std::span<float> cells) {
  const std::vector<double> exact = std::move(exact_);
  if (std::ranges::all_of(exact, [](double x) { return static_cast<float>(x) == x; })) return 0;
  const Spread spread(exact);
  // Differences in the last few of a double's digits are rounding errors, as in 0.1 + 0.2.
  const bool narrow =
      spread.is_narrow() && spread.between_quartiles > 1e-15 * std::abs(spread.median);
  if (!narrow && !merges_codes(exact, 0)) return 0;
  if (merges_codes(exact, spread.median)) return std::nullopt;
  auto next = exact.begin();
  for (float& cell : cells) {
    if (!std::isnan(cell)) cell = static_cast<float>(*next++ - spread.median);
  }
  return spread.median;
}

}  // namespace skerry
