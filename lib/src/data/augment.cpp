#include "data/augment.hpp"

#include <algorithm>

namespace skerry {
namespace {

bool has_two_values(std::span<const float> values) {
  const auto other = std::ranges::find_if(values, [&](float x) { return x != values[0]; });
  return std::all_of(other, values.end(), [&](float x) { return x == values[0] || x == *other; });
}

/// Enough to place a few quantiles.
std::vector<float> sorted_sample(std::span<const float> values) {
  std::vector<float> sample(std::min<std::size_t>(values.size(), 512));
  for (std::size_t at = 0; at < sample.size(); ++at) {
    sample[at] = values[at * values.size() / sample.size()];
  }
  std::ranges::sort(sample);
  return sample;
}

}  // namespace

Dataset with_mixtures(const Dataset& data, std::size_t count, double reach, Rng rng) {
  Rows rows(data.rows() + count);
  for (std::size_t at = 0; at < rows.size(); ++at) rows[at] = at % data.rows();
  Dataset mixed = data.subset(rows);
  std::vector<std::pair<std::size_t, float>> partners(count);
  for (auto& [row, share] : partners) {
    row = rng.below(data.rows());
    const double draw = rng.uniform();
    share = static_cast<float>(reach * draw * draw);
  }
  for (std::size_t input = 0; input < data.inputs(); ++input) {
    const std::span<const float> values = data.input(input);
    const bool is_category = has_two_values(values);
    // The inputs of one column draw alike, so that they still spell one category.
    Rng draws = rng.fork(data.columns[input]);
    float* own = &mixed.values[input * mixed.rows()] + data.rows();
    for (const auto& [row, share] : partners) {
      if (!is_category) *own += share * (values[row] - *own);
      if (is_category && draws.uniform() < share) *own = values[row];
      ++own;
    }
  }
  return mixed;
}

std::vector<Ramp> find_ramps(const Dataset& data, std::size_t each, std::size_t in_all) {
  std::vector<std::size_t> numbers;
  for (std::size_t input = 0; input < data.inputs(); ++input) {
    if (!has_two_values(data.input(input))) numbers.push_back(input);
  }
  const std::size_t count = std::min(each, in_all / std::max<std::size_t>(1, numbers.size()));
  // One ramp would only repeat its input.
  if (count < 2) return {};
  std::vector<Ramp> ramps;
  for (const std::size_t input : numbers) {
    const std::vector<float> sorted = sorted_sample(data.input(input));
    const auto edge = [&](std::size_t at) { return sorted[at * (sorted.size() - 1) / count]; };
    for (std::size_t at = 0; at < count; ++at) {
      if (edge(at) < edge(at + 1)) ramps.push_back({input, edge(at), edge(at + 1)});
    }
  }
  return ramps;
}

Dataset with_ramps(Dataset data, std::span<const Ramp> ramps) {
  data.values.resize(data.values.size() + ramps.size() * data.rows());
  for (const Ramp& ramp : ramps) {
    const auto rise = [ramp](float x) {
      return std::min(1.0F, std::max(-1.0F, 2 * (x - ramp.low) / (ramp.high - ramp.low) - 1));
    };
    std::ranges::transform(data.input(ramp.input), data.values.data() + data.inputs() * data.rows(),
                           rise);
    data.columns.push_back(data.columns[ramp.input]);
  }
  return data;
}

}  // namespace skerry
