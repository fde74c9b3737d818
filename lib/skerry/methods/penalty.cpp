#include "skerry/methods/penalty.hpp"

#include <array>

namespace skerry {
namespace {

/// Keeps separate running sums, which lets the loop vectorise without reordering any addition.
template <class Term>
double sum_over_squares(std::span<const float> weights, Term term) {
  std::array<float, 8> sums{};
  for (std::size_t first = 0; first < weights.size(); first += sums.size()) {
    const float* const group = weights.data() + first;
#pragma omp simd
    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
      sums[lane] += term(group[lane] * group[lane]);
    }
  }
  return ((sums[0] + sums[4]) + (sums[1] + sums[5])) + ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}

}  // namespace

double weight_decay(std::span<const float> weights) {
  return sum_over_squares(weights, [](float square) { return square; }) /
         static_cast<double>(weights.size());
}

double weight_elimination(std::span<const float> weights, double w0) {
  const auto knee = static_cast<float>(w0 * w0);
  return sum_over_squares(weights, [=](float square) { return square / (knee + square); });
}

}  // namespace skerry
