#include "skerry/methods/backprop.hpp"

#include "skerry/methods/descent.hpp"
#include "skerry/methods/preparation.hpp"

namespace skerry {
namespace {

Trained train(const Job& job) {
  // The gradient is of the mean over rows, and the rate is for their sum.
  const double rate = job.settings.real("learning-rate") * static_cast<double>(job.training.rows());
  const auto step = [rate](Network& network, const Gradient& gradient) {
    for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
      std::vector<double>& weights = network.layers[layer].weights;
      for (std::size_t at = 0; at < weights.size(); ++at) {
        weights[at] -= rate * gradient.layers[layer][at];
      }
    }
  };
  const Layer hidden{job.settings.count("hidden"), Activation::logistic};
  return descend(job, starting_network(job, {hidden}, Activation::logistic), {step});
}

}  // namespace

Method backprop() {
  return {"backprop", "full-batch gradient descent on a fixed network",
          with_data_settings(
              {
                  count_setting("hidden", 3, 1, 4096, "hidden neurons"),
                  real_setting("learning-rate", 0.001, 1e-12, 1000,
                               "step on the squared error summed over rows"),
                  real_setting("start-range", 1, 1e-9, 1000, "weights start within this of zero"),
                  count_setting("max-epochs", 1000, 1, 10'000'000, "stop after this many epochs"),
              },
              Scaling::unit, 1.0 / 6),
          train};
}

}  // namespace skerry
