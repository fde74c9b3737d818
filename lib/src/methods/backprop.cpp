#include "methods/built_in.hpp"

#include "methods/descent.hpp"
#include "skerry/methods/preparation.hpp"

namespace skerry {
namespace {

Trained train(const Job& job) {
  // The gradient is of the mean over rows, and the rate is for their sum.
  const double rate = job.settings.real("learning-rate") * static_cast<double>(job.training.rows());
  const auto step = [rate](std::span<double> slopes) {
    for (double& slope : slopes) slope *= -rate;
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
