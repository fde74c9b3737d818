#include "train/adaptive_mu.hpp"

#include <algorithm>
#include <cmath>

namespace skerry {
namespace {

/// Five steps make a factor of a thousand, and an island waits for twenty by default.
constexpr double largest_step = 4;
/// A change costs an evaluation of every network, which a smaller one than this is not worth.
constexpr double least_change = 0.1;
/// The floor keeps the way back short, and the top is that of the setting `mu`.
constexpr double least_mu = 1e-6;
constexpr double most_mu = 1e6;

}  // namespace

double AdaptiveMu::next(double mu, double beta, double training_cost, bool gained) {
  const double error = training_cost - mu * beta;
  if (gained) good_enough_ = error;
  const double wanted = (good_enough_ - error) / beta;
  if (!std::isfinite(wanted) || std::abs(wanted - mu) < least_change * mu) return mu;
  return std::clamp(std::clamp(wanted, mu / largest_step, mu * largest_step), least_mu, most_mu);
}

}  // namespace skerry
