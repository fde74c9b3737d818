#include "optim/cma_constants.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/log_sum.hpp"

namespace skerry {

std::size_t usual_cma_population(std::size_t dimension) {
  const double logarithm = portable_log(static_cast<double>(dimension));
  return static_cast<std::size_t>(4 + 3 * std::max(0.0, logarithm));
}

CmaConstants::CmaConstants(std::size_t dimension, std::size_t population, CovarianceForm form) {
  const double middle_rank = static_cast<double>(population + 1) / 2;
  for (std::size_t rank = 1; rank <= population / 2; ++rank)
    weights.push_back(portable_log(middle_rank / static_cast<double>(rank)));
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;

  const auto n = static_cast<double>(dimension);
  const double mass = 1 / std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
  selection_mass = mass;
  step_path_rate = (mass + 2) / (n + mass + 5);
  step_damping = 1 + step_path_rate + 2 * std::max(0.0, std::sqrt((mass - 1) / (n + 1)) - 1);
  covariance_path_rate = (4 + mass / n) / (n + 4 + 2 * mass / n);

  // A diagonal has fewer entries to learn, so it can learn them faster (Ros and Hansen 2008).
  const double haste = form == CovarianceForm::diagonal ? (n + 2) / 3 : 1;
  rank_one_rate = haste * 2 / ((n + 1.3) * (n + 1.3) + mass);
  rank_mu_rate =
      std::min(1 - rank_one_rate, haste * 2 * (mass - 2 + 1 / mass) / ((n + 2) * (n + 2) + mass));

  expected_length = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
  long_path = (1.4 + 2 / (n + 1)) * expected_length;
}

}  // namespace skerry
