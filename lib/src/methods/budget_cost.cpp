#include "methods/budget_cost.hpp"

#include <numeric>

#include "skerry/kernel/gradient.hpp"

namespace skerry {

void record_cost(const Job& job, const Network& network) {
  const Dataset& data = job.training;
  const std::vector<float> wrong = score_rows(network, data).wrong;
  const double errors = std::accumulate(wrong.begin(), wrong.end(), 0.0);
  const double squared =
      loss_and_gradient(network, network.flat_weights(), data, Loss::squared_error, {}) /
      static_cast<double>(network.outputs());
  job.budget->spend(0, 100 * (errors + squared) / static_cast<double>(data.rows()));
}

}  // namespace skerry
