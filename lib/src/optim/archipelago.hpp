#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "optim/migration.hpp"
#include "skerry/base/progress.hpp"
#include "skerry/optim/optimizer.hpp"

namespace skerry {

/// The cost by which the smallest island is judged worst.
enum class GrowOn { validation, training, never };

/// The parameters of Zarth and Ludermir's method, named as the settings of `island-de` are.
struct IslandPlan {
  std::size_t islands;
  std::size_t hidden;
  std::size_t max_hidden;
  std::size_t max_generations;
  std::size_t migrants;
  std::size_t migrate_every;
  std::size_t validate_every;
  std::size_t patience;
  /// Whether a gain revives an island that had already run out of patience.
  bool converge_together;
  GrowOn grow_on;
  Topology topology = Topology::upward;
  /// Whether only the budget or the observer ends the run. A round that would have ended it is then
  /// followed by another with the same islands, and `max_generations` does not apply.
  bool spend_budget = false;
  /// If not 0, a round also ends at the first check after it has made this many evaluations.
  std::uint64_t round_evaluations = 0;
  /// It changes no result.
  std::size_t observe_every = 10;
};

struct IslandProblem {
  Objective& training_cost;
  std::function<double(std::span<const float> genes)> validation_cost;
  /// Makes the optimiser of an island whose networks have that many hidden neurons.
  std::function<std::unique_ptr<PopulationOptimizer>(std::size_t hidden)> new_island;
  Observer observer;
  /// If set, it is called after each check with the member of least training cost on any island,
  /// that cost, and whether its island gained at this check. It returns whether it changed the
  /// training cost, and if so every member is scored again.
  std::function<bool(std::span<const float> genes, double training_cost, bool gained)> adapt_cost;
  /// For migrants on their way down.
  Narrow narrow;
};

struct IslandResult {
  /// The vector with the best validation cost seen.
  std::vector<float> genes;
  double validation_cost = std::numeric_limits<double>::infinity();
  Stop stop = Stop::finished;
  Trace trace;
};

/// Algorithm 1 of Zarth and Ludermir, "Optimization of Neural Networks Weights and Architecture".
/// It ends early if the budget does, which must have an evaluation left.
IslandResult evolve_islands(const IslandPlan& plan, const IslandProblem& problem);

}  // namespace skerry
