#include "skerry/train/penalty.hpp"

#include <array>
#include <cmath>

#include "base/log_sum.hpp"
#include "skerry/base/error.hpp"
#include "train/units.hpp"

namespace skerry {
namespace {

/// Keeps separate running sums, which lets the loop vectorise without reordering any addition.
template <class Term>
double sum_over_squares(std::span<const float> weights, Term term) {
  std::array<float, 8> sums{};
  std::size_t first = 0;
  for (; first + sums.size() <= weights.size(); first += sums.size()) {
    const float* const group = weights.data() + first;
#pragma omp simd
    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
      sums[lane] += term(group[lane] * group[lane]);
    }
  }
  for (std::size_t at = first; at < weights.size(); ++at)
    sums[at - first] += term(weights[at] * weights[at]);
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

double Penalty::apply(const Network& network, std::span<const float> weights,
                      std::span<float> gradient, std::span<float> curvature) const {
  if (weights.size() != network.stored_weights() || gradient.size() != weights.size() ||
      curvature.size() != weights.size()) {
    throw InputError("the weights, the gradient and the curvature must match the layers");
  }
  // A norm has a corner at zero. Rounding it off gives the penalty a gradient there.
  constexpr float rounding = 0.01F;
  thread_local Squares memory;
  Squares& squares = memory;
  squares.measure(network, weights);

  // `pulls` gets the factor by which each node's group penalty pulls its weights toward zero.
  std::vector<float>& pulls = squares.outgoing;
  double sum = 0;
  LogSum logs;
  for (std::size_t node = 0; node < pulls.size(); ++node) {
    sum += squares.outgoing[node];
    const float norm =
        std::sqrt(squares.incoming[node] + squares.outgoing[node] + rounding * rounding);
    logs.add(1.0 + (norm - rounding) / knee);
    pulls[node] = sparsity / (norm * (knee + norm - rounding));
  }
  for_each_unit(network, [&](const Unit& unit) {
    const float own = ridge + (unit.hidden ? pulls[unit.node] : 0);
    const float* const sources = pulls.data() + unit.first_source;
    const std::size_t first = unit.bias + 1;
#pragma omp simd
    for (std::size_t at = 0; at < unit.sources; ++at) {
      const float factor = own + sources[at];
      gradient[first + at] += factor * weights[first + at];
      curvature[first + at] += factor;
    }
  });
  return ridge * sum / 2 + sparsity * logs.value();
}

}  // namespace skerry
