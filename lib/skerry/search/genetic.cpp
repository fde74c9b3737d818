#include "skerry/search/genetic.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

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

GeneticSearch::GeneticSearch(const GeneticPlan& plan, std::size_t genes, Objective objective,
                             Rng rng)
    : plan_(plan),
      gene_count_(genes),
      crossovers_(
          std::lround(plan.crossover_share * static_cast<double>(plan.population - plan.elites))),
      objective_(std::move(objective)),
      rng_(rng),
      lockstep_(1, plan.population, plan.threads) {
  check_population_size(plan.population, genes);
  genes_.resize(plan.population * padded(genes));
  previous_genes_.resize(genes_.size());
  costs_.resize(plan.population);
  ranking_.resize(plan.population);
  parents_.resize(plan.population - plan.elites + crossovers_);
  Rng start = rng.fork("start");
  double total = 0;
  for (std::size_t member = 0; member < plan.population; ++member) {
    std::generate_n(&genes_[member * padded(genes)], genes, [&] {
      return static_cast<float>(start.uniform(-plan.gene_range, plan.gene_range));
    });
    cumulative_weights_.push_back(total += 1 / std::sqrt(static_cast<double>(member + 1)));
  }
  fill_generation(0, nullptr);
}

void GeneticSearch::step() {
  Rng rng = rng_.fork(++generation_);
  sample_ranks(cumulative_weights_, rng.uniform(), parents_);
  rng.shuffle(std::span(parents_));
  std::swap(genes_, previous_genes_);
  for (std::size_t elite = 0; elite < plan_.elites; ++elite) {
    std::ranges::copy(row(previous_genes_, ranking_[elite].second),
                      &genes_[elite * padded(gene_count_)]);
    costs_[elite] = ranking_[elite].first;
  }
  fill_generation(plan_.elites, &rng);
}

void GeneticSearch::breed(std::size_t member, const Rng& rng) {
  const auto parent = [&](std::size_t at) {
    return row(previous_genes_, ranking_[parents_[at]].second).data();
  };
  const std::size_t birth = member - plan_.elites;
  float* const child = &genes_[member * padded(gene_count_)];
  if (birth < crossovers_) {
    const float* const first = parent(2 * birth);
    const float* const second = parent(2 * birth + 1);
    const auto way =
        static_cast<float>(plan_.exact_midpoint ? 0.5 : rng.fork(member).uniform(0, 0.5));
#pragma omp simd
    for (std::size_t gene = 0; gene < padded(gene_count_); ++gene) {
      child[gene] = first[gene] + way * (second[gene] - first[gene]);  // Eq. 9
    }
    return;
  }
  Rng own = rng.fork(member);
  const float* const source = parent(crossovers_ + birth);
  for (std::size_t gene = 0; gene < gene_count_; ++gene) {
    child[gene] = own.uniform() < plan_.mutation_rate
                      ? static_cast<float>(own.uniform(-plan_.gene_range, plan_.gene_range))
                      : source[gene];
  }
}

void GeneticSearch::fill_generation(std::size_t first_new, const Rng* rng) {
  const auto work = [&](const Share& share) {
    const std::size_t first = std::clamp(first_new, share.first, share.end);
    std::array<Scored, largest_batch> batch;
    for (std::size_t member = first; member < share.end; ++member) {
      if (rng != nullptr) breed(member, *rng);
      batch[member - first].genes = genes(member);
    }
    objective_(std::span(batch).first(share.end - first));
    for (std::size_t member = first; member < share.end; ++member) {
      costs_[member] = ranked(batch[member - first].cost);
    }
  };
  lockstep_.run(1, std::cref(work));
  evaluations_ += plan_.population - first_new;
  for (std::size_t member = 0; member < plan_.population; ++member) {
    ranking_[member] = {costs_[member], member};
  }
  std::ranges::sort(ranking_);
}

}  // namespace skerry
