#include "data/robust.hpp"

#include <array>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <vector>

namespace skerry {
namespace {

/// Quantiles are taken from at most this many numbers.
constexpr std::size_t sample_size = 1024;
/// A gap of this many times the range inside it marks the numbers beyond as extreme.
constexpr float wide_gap = 2;
/// The bounds lie this share of the range outside it, so that an extreme cell stays the largest.
constexpr double margin = 0.1;
/// The kurtosis from which a column is compressed. A normal one has 3, and an exponential one 9.
constexpr double heavy_tails = 20;

using Sorted = std::vector<float>;

Sorted sorted_sample(std::span<const float> numbers) {
  Sorted sample(std::min(numbers.size(), sample_size));
  for (std::size_t at = 0; at < sample.size(); ++at)
    sample[at] = numbers[at * numbers.size() / sample.size()];
  boost::sort::pdqsort(sample.begin(), sample.end());
  return sample;
}

Sorted different(Sorted sample) {
  sample.erase(std::unique(sample.begin(), sample.end()), sample.end());
  return sample;
}

double quantile(const Sorted& sample, double share) {
  return sample[static_cast<std::size_t>(
      std::round(share * static_cast<double>(sample.size() - 1)))];
}

Bounds without_ends(const Sorted& sample, std::size_t count) {
  return {sample[count], sample[sample.size() - 1 - count]};
}

/// A range that is surely not extreme. It leaves out a twentieth of the rows at each end, and a
/// twentieth of the different values, which takes care of a code such as -999 that is frequent.
Bounds core_of(const Sorted& sample) {
  const Sorted values = different(sample);
  const Bounds by_rows = without_ends(
      sample, std::max(sample.size() / 20, std::min<std::size_t>(3, sample.size() / 8)));
  const Bounds by_values = without_ends(values, values.size() / 20);
  const Bounds both{std::max(by_rows.low, by_values.low), std::min(by_rows.high, by_values.high)};
  return both.low < both.high ? both : by_values;
}

/// Widens `range` until it meets a wide gap on both sides.
Bounds grow_to_gaps(Bounds range, std::span<const float> numbers) {
  for (;;) {
    const float reach = range.high > range.low ? wide_gap * (range.high - range.low) : INFINITY;
    const Bounds near{range.low - reach, range.high + reach};
    float low = range.low;
    float high = range.high;
    int beyond = 0;
#pragma omp simd reduction(min : low) reduction(max : high) reduction(| : beyond)
    for (std::size_t at = 0; at < numbers.size(); ++at) {  // NOLINT(modernize-loop-convert)
      const float x = numbers[at];
      const float not_low = x < near.low ? range.low : x;
      const float not_high = x > near.high ? range.high : x;
      low = not_low < low ? not_low : low;
      high = not_high > high ? not_high : high;
      beyond |= static_cast<int>(not_low != not_high);
    }
    if (beyond == 0 || range == Bounds{low, high}) return {low, high};
    range = {low, high};
  }
}

/// Of the numbers in `range`. The powers are taken about `median`, which keeps their digits.
double kurtosis(std::span<const float> numbers, Bounds range, double median) {
  std::array<double, 5> moments{};
  for (const float x : numbers) {
    if (range.excludes(x)) continue;
    double power = 1;
    for (double& moment : moments) {
      moment += power;
      power *= x - median;
    }
  }
  const auto [count, first, second, third, fourth] = moments;
  const double mean = first / count;
  const double variance = second / count - mean * mean;
  const double central = (fourth - 4 * mean * third + 6 * mean * mean * second) / count -
                         3 * mean * mean * mean * mean;
  return variance > 0 ? central / (variance * variance) : 0;
}

/// The power of two that bends the logarithm at about `knee` from its centre.
float gain_for(double knee, double range) {
  // The floor keeps the product with the gain far from overflowing.
  return static_cast<float>(
      std::ldexp(1.0, -std::ilogb(std::max({knee, range * 0x1p-60, 0x1p-120}))));
}

/// Chooses the logarithm that makes the middle of a skewed column symmetric, as in fitting a
/// shifted log-normal by three quantiles. A column that is not skewed is bent only in its tails.
void compress(Transform& transform, const Sorted& values, Bounds range) {
  const double median = quantile(values, 0.5);
  const double below = median - quantile(values, 0.1);
  const double above = quantile(values, 0.9) - median;
  double knee = 2 * (below + above);
  transform.centre = static_cast<float>(median);
  if (above > 2 * below || below > 2 * above) {
    transform.centre = above > below ? range.low : range.high;
    const double median_to_pole = above * below / std::abs(above - below);
    const double next = above > below ? values[1] : values[values.size() - 2];
    knee = std::max(median_to_pole - std::abs(median - transform.centre),
                    std::abs(next - transform.centre));
  }
  transform.gain = gain_for(knee, static_cast<double>(range.high) - range.low);
}

}  // namespace

Bounds usual_range(std::span<const float> numbers) {
  return grow_to_gaps(core_of(sorted_sample(numbers)), numbers);
}

Transform learn_transform(std::span<const float> numbers) {
  Sorted sample = sorted_sample(numbers);
  const Bounds range = grow_to_gaps(core_of(sample), numbers);
  std::erase_if(sample, [&](float x) { return range.excludes(x); });
  const Sorted values = different(sample);
  const auto room = static_cast<float>(margin * (static_cast<double>(range.high) - range.low));
  Transform transform{{range.low - room, range.high + room}};
  if (values.size() < 3 || kurtosis(numbers, range, quantile(sample, 0.5)) < heavy_tails)
    return transform;

  compress(transform, values, range);
  // The margin is now a share of the compressed range, and so the short side gets little of it.
  const float units = static_cast<float>(margin) * (transform(range.high) - transform(range.low));
  const auto room_at = [&](float end) {
    return std::min(units, 1.0F) * (std::abs(end - transform.centre) + 1 / transform.gain);
  };
  transform.bounds = {range.low - room_at(range.low), range.high + room_at(range.high)};
  return transform;
}

std::optional<Transform> learn_tail(std::span<const float> numbers, const Transform& usual) {
  const auto [low, high] = usual.bounds;
  std::array<std::vector<float>, 2> sides;
  for (const float x : numbers) {
    if (usual.bounds.excludes(x)) sides[x > high ? 1 : 0].push_back(x);
  }
  Transform tail{usual.bounds, low / 2 + high / 2};
  for (const std::vector<float>& side : sides) {
    if (side.size() < std::max<std::size_t>(10, numbers.size() / 100)) continue;
    const auto [least, most] = std::ranges::minmax(side);
    if (least < most)
      tail.bounds = {std::min(tail.bounds.low, least), std::max(tail.bounds.high, most)};
  }
  if (tail.bounds == usual.bounds) return std::nullopt;
  const double whole = static_cast<double>(tail.bounds.high) - tail.bounds.low;
  tail.gain = gain_for(static_cast<double>(high) - low, whole);
  return tail;
}

}  // namespace skerry
