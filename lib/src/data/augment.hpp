// More rows and more inputs, made from those that a dataset has.

#pragma once

#include "skerry/base/rng.hpp"
#include "skerry/data/dataset.hpp"

namespace skerry {

/// The rows, followed by `count` mixtures of two, whose labels and targets are still those of the
/// first. A mixture lies up to `reach` of the way to a random other row, and mostly much nearer.
/// It takes each category from one or the other.
Dataset with_mixtures(const Dataset& data, std::size_t count, double reach, Rng rng);

/// An input that rises from -1 to 1 as another goes from `low` to `high`.
struct Ramp {
  std::size_t input;
  float low;
  float high;
};

/// Up to `each` ramps between the quantiles of each input that has more than two values, and no
/// more than `in_all`.
std::vector<Ramp> find_ramps(const Dataset& data, std::size_t each, std::size_t in_all);

/// The ramps follow the other inputs.
Dataset with_ramps(Dataset data, std::span<const Ramp> ramps);

}  // namespace skerry
