#pragma once

#include <span>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/optim/optimizer.hpp"

namespace skerry {

/// The parameters of Wong et al.'s genetic algorithm, named as the settings of `ga` are.
struct GeneticPlan {
  std::size_t population;
  std::size_t elites;
  double crossover_share;
  double mutation_rate;
  double gene_range;
  /// Otherwise a child lies at a random point between its first parent and the midpoint.
  bool exact_midpoint;
};

/// Stochastic universal sampling: evenly spaced pointers, from `offset` in [0, 1), over ranks whose
/// weights add up as in `cumulative`. Fills `ranks` in rising order.
void sample_ranks(std::span<const double> cumulative, double offset, std::span<std::size_t> ranks);

/// A generation is the elites, then the children of two parents, then the mutants of one.
class GeneticAlgorithm final : public Optimizer {
 public:
  GeneticAlgorithm(const GeneticPlan& plan, std::size_t genes, Rng rng);

  /// At first the whole starting population, and then each generation without its elites.
  Batch& ask() override;
  void tell(const Batch& scored) override;

 private:
  struct Generation {
    Batch elites;
    Batch offspring;
  };

  void breed(std::size_t child);

  GeneticPlan plan_;
  std::size_t crossovers_;
  Rng rng_;
  std::size_t generation_ = 0;
  Rng generation_rng_;
  Generation current_;
  Generation previous_;
  /// The previous generation's costs and members, best first.
  std::vector<std::pair<double, std::size_t>> ranking_;
  std::vector<double> cumulative_weights_;
  /// Their genes, in the order in which the offspring use them.
  std::vector<const float*> parents_;
};

}  // namespace skerry
