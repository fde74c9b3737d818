#include "methods/memetic/training.hpp"

#include <algorithm>

#include "kernel/gradient/sparse.hpp"
#include "optim/adam.hpp"
#include "skerry/data/splits.hpp"
#include "skerry/train/gradient.hpp"
#include "skerry/train/pruning.hpp"
#include "train/units.hpp"

namespace skerry::memetic {

std::size_t Workshop::allow(double usual, std::size_t shares) const {
  const double wanted = std::ceil(usual * std::sqrt(job_.settings.real("effort")));
  return std::min(static_cast<std::uint64_t>(wanted), job_.budget->left() / shares);
}

void Workshop::spend(std::uint64_t evaluations) {
  const std::scoped_lock lock(lock_);
  job_.budget->spend(evaluations);
}

bool Workshop::go_on() {
  const std::scoped_lock lock(lock_);
  if (!stopped && !job_.observer({job_.budget->spent(), cost})) stopped = true;
  return !stopped;
}

Network new_network(const Dataset& data, std::size_t first, std::size_t second, bool shortcuts,
                    float gain, Rng rng) {
  Activation output = outputs_for(data) == 1 ? Activation::logistic : Activation::softmax;
  if (data.is_regression()) output = Activation::linear;
  std::vector<Layer> layers = {{first, Activation::smooth_relu},
                               {second, Activation::smooth_relu},
                               {outputs_for(data), output}};
  std::erase_if(layers, [](const Layer& layer) { return layer.units == 0; });
  Network network = make_network(data.inputs(), std::move(layers), shortcuts);
  randomize(network, rng, gain);
  return network;
}

void train_on_batches(Network& network, const Dataset& data, const Dataset& judge, double slack,
                      float decay, std::size_t steps, Workshop& shop, Rng rng) {
  const Recipe& recipe = shop.recipe;
  std::vector<float> decays(network.stored_weights(), decay);
  for_each_unit(network, [&](const Unit& unit) { decays[unit.bias] = 0; });
  const float fan_in = static_cast<float>(decays.size()) /
                       static_cast<float>(network.hidden_neurons() + network.outputs());
  Adam adam(network.flat_weights(), decays, recipe.rate / std::sqrt(fan_in));
  Rows batches = all_rows((data.rows() + block_rows - 1) / block_rows);
  // The batches overlap a little, so that all are full.
  const std::size_t last_start = data.rows() - std::min(data.rows(), block_rows);
  for (auto& start : batches) start = start * last_start / std::max(batches.back(), 1U);

  const double stuck = recipe.stuck * constant_loss(judge);
  Network average = network;
  double lowest = HUGE_VAL;
  std::size_t step = 0;
  std::size_t idle_checks = 0;
  for (double check = recipe.first_check; step < steps; check *= recipe.check_growth) {
    for (; step < std::min(steps, static_cast<std::size_t>(check)); ++step) {
      if (step % batches.size() == 0) rng.shuffle(std::span(batches));
      const std::size_t first = batches[step % batches.size()];
      loss_and_gradient(network, adam.weights(), data, natural_loss(data), adam.gradient(),
                        {first, first + block_rows});
      adam.step();
      if (step % block_rows == block_rows - 1 && !shop.go_on()) steps = step + 1;
    }
    average.set_weights(adam.average());
    const double loss = loss_of(answers(average, judge), judge);
    idle_checks = loss < lowest - recipe.least_gain * (loss + slack) ? 0 : idle_checks + 1;
    if (loss < lowest) std::tie(lowest, network) = std::tie(loss, average);
    const double least = recipe.least_work / fan_in * (lowest > stuck ? recipe.patience : 1);
    if (idle_checks >= 2 && check >= least) break;
  }
  shop.spend(step);
}

void train_sparsely(Network& network, const Dataset& data, std::size_t gradients, Workshop& shop) {
  const double noise = std::sqrt(1 + constant_loss(data) / 100 * static_cast<double>(data.rows()));
  GradientPlan plan{natural_loss(data),
                    {.sparsity = static_cast<float>(shop.recipe.sparsity * noise)},
                    gradients,
                    [&](double /*work*/) { return shop.go_on(); },
                    shop.recipe.tolerance};
  for (std::size_t round = 0; round < shop.recipe.rounds && gradients > 0; ++round) {
    if (!shop.stopped) shop.spend(train_weights(network, data, plan).evaluations);
    plan.penalty.knee *= shop.recipe.knee_step;
  }
}

}  // namespace skerry::memetic
