#include "skerry/methods/memetic.hpp"

#include <algorithm>
#include <cmath>

#include "skerry/base/parallel.hpp"
#include "skerry/methods/memetic/evolution.hpp"
#include "skerry/methods/preparation.hpp"

namespace skerry {
namespace memetic {
namespace {

constexpr float linear_ridge = 2;
constexpr float linear_sparsity = 0.1F;
constexpr float small_ridge = 3;
constexpr float wide_ridge = 1;
constexpr float wide_sparsity = 0.3F;
constexpr std::size_t sparse_width = 12;
constexpr float sparse_ridge = 0.001F;
constexpr float sparse_sparsity = 0.15F;
constexpr double first_share = 0.5;

bool anyone(const Individual&) {
  return true;
}
bool has_hidden_layer(const Individual& individual) {
  return individual.hidden > 0;
}
bool is_linear(const Individual& individual) {
  return individual.hidden == 0 && individual.inputs > 0;
}

void search(Evolution& evolution, const Plan& plan) {
  Population& population = evolution.population();
  // The pull of a useless input on the summed loss grows as the root of the rows.
  const float noise = std::sqrt(static_cast<float>(evolution.training_rows()));

  // Linear models come first, so that there is soon a network within any budget.
  std::vector founders = {&evolution.found(0, {linear_ridge, 0}),
                          &evolution.found(0, {0.3F, linear_sparsity * noise})};
  evolution.sweep(population.best(is_linear));
  const std::pair<std::size_t, Penalty> kinds[] = {
      {std::max<std::size_t>(2, plan.outputs), {small_ridge, 0}},
      {std::max(sparse_width, plan.outputs), {sparse_ridge, sparse_sparsity * noise}},
      {plan.width, {wide_ridge, wide_sparsity}}};
  for (const auto& [hidden, penalty] : kinds) {
    if (evolution.going()) founders.push_back(&evolution.found(hidden, penalty));
  }
  population.set_consensus(founders);

  const bool breeds = plan.without != "evolution";
  if (breeds) evolution.breed(first_share, anyone);
  evolution.sweep(population.best(has_hidden_layer));
  if (breeds) {
    evolution.breed(1, &Individual::allowed);
  } else {
    evolution.restart();
  }
}

Trained train(const Job& job) {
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
      "memetic", "evolves the inputs, width and penalties, and trains the weights by gradient",
      with_data_settings(
          {count_setting("max-weights", no_limit, 2, no_limit, "most weights, biases included"),
           count_setting("max-inputs", no_limit, 1, no_limit, "most columns of the table to read"),
           count_setting("max-hidden", 128, 1, 1024, "most hidden neurons"),
           real_setting("size-price", 0.1, 0, 100,
                        "points of Brier score that halving the weights may cost"),
           real_setting("effort", 1, 0.01, 100, "multiplies the work that the search may do"),
           choice_setting(
               "without", "nothing",
               {"nothing", "evolution", "islands", "growth", "penalty-mutation", "doubt"},
               "leaves out one part of the method, for an ablation")},
          Scaling::standard, 0),
      memetic::train};
}

}  // namespace skerry
