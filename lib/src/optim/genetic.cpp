#include "optim/genetic.hpp"
#include "base/sort.hpp"

#include <algorithm>
#include <cmath>

namespace skerry {

void sample_ranks(std::span<const double> cumulative, double offset, std::span<std::size_t> ranks) {
  const double spacing = cumulative.back() / static_cast<double>(ranks.size());
  std::size_t rank = 0;
  for (std::size_t at = 0; at < ranks.size(); ++at) {
    const double pointer = (static_cast<double>(at) + offset) * spacing;
    while (rank + 1 < cumulative.size() && cumulative[rank] <= pointer) ++rank;
    ranks[at] = rank;
  }
}

GeneticAlgorithm::GeneticAlgorithm(const GeneticPlan& plan, std::size_t genes, Rng rng)
    : plan_(plan),
      crossovers_(
          std::lround(plan.crossover_share * static_cast<double>(plan.population - plan.elites))),
      rng_(rng),
      generation_rng_(rng),
      current_{{0, genes}, {plan.population, genes}},
      previous_{{0, genes}, {0, genes}},
      parents_(plan.population - plan.elites + crossovers_) {
  Rng start = rng.fork("start");
  double total = 0;
  for (std::size_t member = 0; member < plan.population; ++member) {
    for (float& gene : current_.offspring[member]) {
      gene = static_cast<float>(start.uniform(-plan.gene_range, plan.gene_range));
    }
    cumulative_weights_.push_back(total += 1 / std::sqrt(static_cast<double>(member + 1)));
  }
}

Batch& GeneticAlgorithm::ask() {
  if (generation_ == 0) return current_.offspring;
  generation_rng_ = rng_.fork(generation_);
  const auto ranked = [&](std::size_t rank) {
    const std::size_t member = ranking_[rank].second;
    const std::size_t elites = previous_.elites.size();
    return member < elites ? previous_.elites[member] : previous_.offspring[member - elites];
  };
  std::vector<std::size_t> ranks(parents_.size());
  sample_ranks(cumulative_weights_, generation_rng_.uniform(), ranks);
  generation_rng_.shuffle(std::span(ranks));
  for (std::size_t at = 0; at < ranks.size(); ++at) parents_[at] = ranked(ranks[at]).data();
  current_.elites.resize(plan_.elites);
  for (std::size_t rank = 0; rank < plan_.elites; ++rank) {
    std::ranges::copy(ranked(rank), current_.elites[rank].begin());
    current_.elites.costs[rank] = ranking_[rank].first;
  }
  current_.offspring.resize(plan_.population - plan_.elites);
  current_.offspring.build = [this](std::size_t first, std::size_t end) {
    for (std::size_t child = first; child < end; ++child) breed(child);
  };
  return current_.offspring;
}

void GeneticAlgorithm::breed(std::size_t child) {
  const auto own_stream = [&] { return generation_rng_.fork(plan_.elites + child); };
  float* const genes = current_.offspring[child].data();
  const std::size_t count = current_.offspring.dimension();
  if (child < crossovers_) {
    const float* const first = parents_[2 * child];
    const float* const second = parents_[2 * child + 1];
    const auto way = static_cast<float>(plan_.exact_midpoint ? 0.5 : own_stream().uniform(0, 0.5));
#pragma omp simd
    for (std::size_t gene = 0; gene < padded(count); ++gene) {
      genes[gene] = first[gene] + way * (second[gene] - first[gene]);  // Eq. 9
    }
    return;
  }
  Rng rng = own_stream();
  const float* const source = parents_[crossovers_ + child];
  for (std::size_t gene = 0; gene < count; ++gene) {
    genes[gene] = rng.uniform() < plan_.mutation_rate
                      ? static_cast<float>(rng.uniform(-plan_.gene_range, plan_.gene_range))
                      : source[gene];
  }
}

void GeneticAlgorithm::tell(const Batch& scored) {
  ranking_.clear();
  for (const double cost : current_.elites.costs) ranking_.emplace_back(cost, ranking_.size());
  for (const double cost : scored.costs) ranking_.emplace_back(cost, ranking_.size());
  sort_pairs(ranking_);
  std::swap(current_, previous_);
  ++generation_;
}

}  // namespace skerry
