#include "skerry/train/gradient.hpp"

#include <algorithm>

#include "optim/lbfgs.hpp"
#include "skerry/train/pruning.hpp"

namespace skerry {

namespace {

constexpr std::size_t steps_between_removals = 20;

/// The steps that L-BFGS remembers. A longer memory saves steps, and costs little beside a gradient
/// over many rows.
std::size_t memory_for(std::size_t rows) {
  return std::clamp<std::size_t>(rows / 64, 8, 48);
}

/// Sharp boundaries need weights in the hundreds. Treating the loss as flatter along large weights
/// lets them grow by a factor in each step, which reaches such weights in a third of the steps.
void guess_curvature(std::span<const float> weights, double loss, std::span<float> curvature) {
  const auto scale = static_cast<float>(0.1 * (loss + 1));
  for (std::size_t at = 0; at < curvature.size(); ++at) {
    curvature[at] = scale / (1 + weights[at] * weights[at] / 10);
  }
}

/// Removing anything resets L-BFGS's history, so midway it is done only if a fifth of the weights
/// go.
bool has_much_to_remove(Network network, std::span<const float> weights) {
  network.set_weights(weights);
  const std::size_t before = network.weight_count();
  remove_dead(network);
  return 5 * network.weight_count() <= 4 * before;
}

}  // namespace

double gradient_work(const Network& network, std::size_t rows) {
  // The factors were fitted to timings.
  const std::size_t weights = network.stored_weights();
  const std::size_t per_row = 2 * weights + (network.outputs() + 12) * network.hidden_neurons() +
                              8 * network.inputs.size() + 30 * network.outputs() + 60;
  return static_cast<double>(per_row * rows + (400 + 20 * memory_for(rows)) * weights + 30000);
}

GradientResult train_weights(Network& network, const Dataset& data, const GradientPlan& plan) {
  const bool sparse = plan.penalty.sparsity > 0;
  std::vector<float> weights;
  std::vector<float> curvature;
  double step_work = 0;
  std::size_t steps = 0;
  bool stopped = false;
  const auto evaluate = [&](std::span<float> gradient) {
    curvature.resize(weights.size());
    const double loss = loss_and_gradient(network, weights, data, plan.loss, gradient);
    guess_curvature(weights, loss, curvature);
    return loss + plan.penalty.apply(network, weights, gradient, curvature);
  };
  const auto precondition = [&](std::span<float> vector) {
    for (std::size_t at = 0; at < vector.size(); ++at) vector[at] /= curvature[at];
  };
  const auto go_on = [&] {
    stopped = !plan.go_on(step_work);
    return !stopped && !(++steps % steps_between_removals == 0 && sparse &&
                         has_much_to_remove(network, weights));
  };
  for (GradientResult result;;) {
    weights = network.flat_weights();
    step_work = gradient_work(network, data.rows());
    const Descent descent =
        minimise({std::cref(evaluate), std::cref(precondition), std::cref(go_on)}, weights,
                 {plan.evaluations - result.evaluations, plan.tolerance, memory_for(data.rows())});
    network.set_weights(weights);
    result.cost = descent.cost;
    result.evaluations += descent.evaluations;
    result.work += static_cast<double>(descent.evaluations) * step_work;
    if (sparse && !stopped) remove_dead(network);
    if (stopped || descent.settled || result.evaluations >= plan.evaluations) return result;
  }
}

}  // namespace skerry
