#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "skerry/base/aligned.hpp"
#include "skerry/base/rng.hpp"
#include "skerry/search/lockstep.hpp"
#include "skerry/search/objective.hpp"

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
  std::size_t threads = 1;
};

/// Stochastic universal sampling: evenly spaced pointers, from `offset` in [0, 1), over ranks whose
/// weights add up as in `cumulative`. Fills `ranks` in rising order.
void sample_ranks(std::span<const double> cumulative, double offset, std::span<std::size_t> ranks);

/// A generation is the elites, then the children of two parents, then the mutants of one.
class GeneticSearch {
 public:
  /// Draws and scores the first generation.
  GeneticSearch(const GeneticPlan& plan, std::size_t genes, Objective objective, Rng rng);

  void step();

  std::span<const float> genes(std::size_t member) const { return row(genes_, member); }
  double cost(std::size_t member) const { return costs_[member]; }
  /// The lowest index among equals.
  std::size_t best() const { return ranking_[0].second; }
  std::uint64_t evaluations() const { return evaluations_; }

 private:
  std::span<const float> row(const AlignedVector<float>& matrix, std::size_t member) const {
    return {matrix.data() + member * padded(gene_count_), gene_count_};
  }
  void breed(std::size_t member, const Rng& rng);
  /// Breeds, unless this is the first generation, then scores and ranks.
  void fill_generation(std::size_t first_new, const Rng* rng);

  GeneticPlan plan_;
  std::size_t gene_count_;
  std::size_t crossovers_;
  Objective objective_;
  Rng rng_;
  Lockstep lockstep_;
  std::size_t generation_ = 0;
  std::uint64_t evaluations_ = 0;
  AlignedVector<float> genes_;
  AlignedVector<float> previous_genes_;
  AlignedVector<double> costs_;
  /// (cost, member), best first.
  std::vector<std::pair<double, std::size_t>> ranking_;
  std::vector<double> cumulative_weights_;
  /// Ranks in the previous generation.
  std::vector<std::size_t> parents_;
};

}  // namespace skerry
