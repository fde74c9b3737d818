#pragma once

// The classic test functions of continuous optimisation. The least value of each is 0.

#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "skerry/base/rng.hpp"

namespace skerry::testing {

using Landscape = std::function<double(std::span<const float>)>;

inline double rosenbrock(std::span<const float> x) {
  double sum = 0;
  for (std::size_t at = 0; at + 1 < x.size(); ++at) {
    const double here = x[at];
    sum += 100 * std::pow(x[at + 1] - here * here, 2) + std::pow(1 - here, 2);
  }
  return sum;
}

/// Its axes are those of the coordinates, or else random ones.
inline Landscape ellipsoid(std::size_t n, double condition, bool rotated) {
  const auto dot = [](const auto& a, const auto& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  Rng rng(n);
  std::vector axes(n, std::vector<double>(n));
  std::vector<double> scales;
  for (std::size_t axis = 0; axis < n; ++axis) {
    std::vector<double>& own = axes[axis];
    for (std::size_t at = 0; at < n; ++at) own[at] = rotated ? rng.normal() : at == axis;
    for (std::size_t earlier = 0; earlier < axis; ++earlier) {
      const double overlap = dot(own, axes[earlier]);
      for (std::size_t at = 0; at < n; ++at) own[at] -= overlap * axes[earlier][at];
    }
    const double length = std::sqrt(dot(own, own));
    for (double& entry : own) entry /= length;
    scales.push_back(std::pow(condition, static_cast<double>(axis) / static_cast<double>(n - 1)));
  }
  return [=](std::span<const float> x) {
    double sum = 0;
    for (std::size_t axis = 0; axis < n; ++axis)
      sum += scales[axis] * std::pow(dot(axes[axis], x), 2);
    return sum;
  };
}

}  // namespace skerry::testing
