#pragma once

#include <functional>

#include "skerry/base/rng.hpp"
#include "skerry/data/dataset.hpp"

namespace skerry::testing {

using Row = std::vector<float>;

/// Inputs are uniform with mean 0 and deviation 1. With one class, the rule gives a number to
/// regress on.
inline Dataset ruled(std::size_t rows, std::size_t inputs, std::size_t classes, std::uint64_t seed,
                     const std::function<double(const Row&)>& rule) {
  Dataset data{.values = std::vector<float>(rows * inputs),
               .class_weights = std::vector<double>(classes, 1)};
  for (std::size_t input = 0; input < inputs; ++input) data.columns.push_back(input);
  Rng rng(seed);
  Row x(inputs);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t input = 0; input < inputs; ++input) {
      data.values[input * rows + row] = x[input] = static_cast<float>(rng.uniform(-1.73, 1.73));
    }
    const double answer = rule(x);
    data.labels.push_back(classes == 1 ? 0 : static_cast<Label>(answer));
    if (classes == 1) data.targets.push_back(static_cast<float>(answer));
  }
  return data;
}

}  // namespace skerry::testing
