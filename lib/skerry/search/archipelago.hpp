#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "skerry/search/island.hpp"
#include "skerry/search/progress.hpp"

namespace skerry {

/// The parameters of Zarth and Ludermir's method, named as the settings of `island-de` are.
struct IslandPlan {
  std::size_t islands;
  std::size_t population;
  std::size_t hidden;
  std::size_t max_hidden;
  std::size_t max_generations;
  std::size_t migrants;
  std::size_t migrate_every;
  std::size_t validate_every;
  std::size_t patience;
  /// Whether a gain revives an island that had already run out of patience.
  bool converge_together;
  double start_range;
  bool grow_on_validation;
  DeParameters de;
  /// These two change no result.
  std::size_t threads = 1;
  std::size_t observe_every = 10;
};

struct IslandProblem {
  std::function<std::size_t(std::size_t hidden)> gene_count;
  Objective training_cost;
  std::function<double(std::span<const float> genes)> validation_cost;
  /// As Observer, with the islands, while no thread is working on them.
  std::function<bool(const Progress&, std::span<const Island>)> observer;
};

struct IslandResult {
  /// The vector with the best validation cost seen, padded to whole cache lines.
  AlignedVector<float> genes;
  std::size_t hidden = 0;
  double validation_cost = std::numeric_limits<double>::infinity();
  std::uint64_t evaluations = 0;
  Stop stop = Stop::finished;
  Trace trace;
};

/// Algorithm 1 of Zarth and Ludermir, "Optimization of Neural Networks Weights and Architecture".
IslandResult evolve_islands(const IslandPlan& plan, const IslandProblem& problem, Rng rng);

}  // namespace skerry
