#include "methods/built_in.hpp"

#include <algorithm>
#include <cmath>

#include "methods/memetic/evolution.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/methods/preparation.hpp"

namespace skerry {
namespace memetic {
namespace {

/// The share of the work after which the best network so far is pruned.
constexpr double before_sweep = 0.35;
constexpr int most_retries = 3;

/// Starts lines that differ in width and penalty, and returns the widest dense one.
const Member& found_lines(Evolution& evolution, const Plan& plan) {
  const auto rows = static_cast<float>(evolution.training_rows());
  const float root = std::sqrt(rows);
  std::vector<const Member*> founders;
  const auto found = [&](std::size_t hidden, Penalty penalty) {
    founders.push_back(&evolution.found(hidden, penalty));
  };
  // Sparsity must grow with the rows, as a useless input's pull on the summed loss does. Ridge
  // steadies a network on few rows, and on many it only blunts sharp boundaries.
  const Penalty sparse{2e4F / (rows * rows + 1e5F), 0.022F * root * std::sqrt(root)};
  const std::size_t sparse_width = std::max<std::size_t>(12, plan.outputs);

  // Linear models come first, so that there is soon a network within any budget.
  found(0, {.ridge = 2});
  found(0, {.ridge = 0.3F, .sparsity = 0.1F * root});
  evolution.sweep(evolution.population().best(
      [](const Individual& one) { return one.hidden == 0 && one.inputs > 0; }));
  if (evolution.can_improve()) found(std::max<std::size_t>(2, plan.outputs), {.ridge = 3});
  if (evolution.can_improve()) found(sparse_width, sparse);
  if (evolution.can_improve()) found(plan.width, {.ridge = 1, .sparsity = 0.3F});
  const Member& dense = *founders.back();
  // Whether a sparse network finds a hidden interaction depends on its start.
  for (int retry = 0; retry < most_retries && evolution.is_stuck(); ++retry) {
    found(sparse_width, sparse);
  }
  evolution.population().set_consensus(founders);
  return dense;
}

void search(Evolution& evolution, const Plan& plan) {
  const auto has_hidden_layer = [](const Individual& one) { return one.hidden > 0; };
  const Member& dense = found_lines(evolution, plan);
  if (plan.without == "evolution") {
    evolution.sweep(evolution.population().best(has_hidden_layer));
    return evolution.restart();
  }
  evolution.grow(dense);
  evolution.breed(before_sweep, {});
  evolution.sweep(evolution.population().best(has_hidden_layer));
  evolution.breed(1, &Individual::allowed);
}

/// Trains one network, and prunes it for the front.
Trained regress(const Job& job) {
  Network net =
      make_network(job.training.inputs(),
                   {{8, Activation::smooth_relu}, {4, Activation::smooth_relu}, {1}}, true);
  randomize(net, job.rng);
  Trained trained;
  for (std::size_t size = net.weight_count(); size > 20; size /= 2) {
    keep_weights(net, size);
    remove_dead(net);
    const GradientResult result = train_weights(net, job.training, {Loss::squared_error, {1}});
    const double rmse = std::sqrt(result.cost / static_cast<double>(job.training.rows()));
    trained.front.insert(trained.front.begin(), {net.inputs.size(), net.hidden_neurons(),
                                                 net.weight_count(), 0, rmse, net});
  }
  trained.network = trained.front[trained.front.size() / 2].network;
  return trained;
}

Trained train(const Job& job) {
  if (job.training.is_regression()) return regress(job);
  const Plan plan(job);
  Trained trained;
  with_team(available_threads(), [&] {
    Evolution evolution(job, plan);
    if (!plan.inputs.empty()) search(evolution, plan);
    trained = evolution.finish();
  });
  return trained;
}

}  // namespace
}  // namespace memetic

Method memetic_method() {
  constexpr std::size_t no_limit = 1'000'000'000;
  return {
      "memetic",
      "evolves the inputs, width and penalties, and trains the weights by gradient",
      with_data_settings(
          {count_setting("max-weights", no_limit, 2, no_limit, "most weights, biases included"),
           count_setting("max-inputs", no_limit, 1, no_limit, "most columns of the table to read"),
           count_setting("max-hidden", 128, 1, 1024, "most hidden neurons"),
           real_setting("size-price", 0.15, 0, 100,
                        "points of Brier score that halving the weights may cost"),
           real_setting("effort", 1, 0.01, 100, "multiplies the work that the search may do"),
           choice_setting(
               "without", "nothing",
               {"nothing", "evolution", "islands", "growth", "penalty-mutation", "doubt"},
               "leaves out one part of the method, for an ablation")},
          Scaling::standard, std::nullopt),
      memetic::train,
      [](const Settings&) {},
      2,
      true};
}

}  // namespace skerry
