#include "kernel/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "skerry/net/reference.hpp"

namespace skerry {
namespace {

/// The largest size that any unit's sum can reach, for sources of size `source`.
double reach(const Layer& layer, double source) {
  const std::size_t per_unit = layer.weights.size() / layer.units;
  double largest = 0;
  for (std::size_t unit = 0; unit < layer.units; ++unit) {
    double sum = 0;
    for (const double weight : std::span(layer.weights).subspan(unit * per_unit, per_unit)) {
      sum += std::abs(weight) * source;
    }
    largest = std::max(largest, sum);
  }
  return largest;
}

}  // namespace

void verify_loss(const Evaluator& evaluator, const Network& network, Errors loss) {
  const Dataset& data = evaluator.data();
  float largest_input = 1;
  for (const float value : data.values) largest_input = std::max(largest_input, std::abs(value));
  double slack = 1e-5 + 2e-7 * reach(network.layers[0], largest_input);
  for (const Layer& layer : std::span(network.layers).subspan(1)) slack *= 1 + reach(layer, 1);
  const Assessment reference = assess(network, data, 2 * slack);
  const double rounding = evaluator.rounding_error();
  if (std::abs(loss.error - reference.weighted_error) <= reference.boundary_share + rounding &&
      std::abs(loss.squared - reference.squared_error) <=
          slack * static_cast<double>(data.classes()) + rounding) {
    return;
  }
  throw std::logic_error(fmt::format(
      "the SIMD kernel gave error {} and squared error {}, but the reference path {} and {}",
      loss.error, loss.squared, reference.weighted_error, reference.squared_error));
}

void verify_answers(const Dataset& data, const Network& network, std::span<const float> answers) {
  double squared = 0;
  for (std::size_t at = 0; at < answers.size(); ++at) {
    const double miss = answers[at] - data.targets[at];
    squared += data.class_weights[data.labels[at % data.rows()]] * miss * miss;
  }
  squared /= static_cast<double>(data.rows());
  const double reference = assess(network, data).squared_error;
  if (std::abs(squared - reference) <= 1e-3 + 0.01 * reference) return;
  throw std::logic_error(
      fmt::format("the gradient engine gave a squared error of {}, but the reference path {}",
                  squared, reference));
}

}  // namespace skerry
