#include "optim/evolutionary_programming.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace skerry {

double adapt_step(double step, double relative_cost, Rng& rng) {
  const double spread = rng.uniform() * relative_cost;
  const double deviation = std::abs(rng.normal(0, spread));
  return std::abs(rng.normal(step, deviation));
}

void perturb(std::span<float> genes, double step, const ProgrammingPlan& plan, Rng& rng) {
  for (float& gene : genes) {
    if (rng.uniform() >= plan.mutation_rate) continue;
    const double moved = rng.normal(gene, step);
    gene = std::abs(moved) < plan.least_weight ? 0 : static_cast<float>(moved);
  }
}

std::vector<bool> tournament(std::span<const double> costs, std::size_t opponents, Rng& rng) {
  std::vector<std::tuple<std::size_t, double, std::size_t>> standings;
  for (std::size_t member = 0; member < costs.size(); ++member) {
    std::size_t defeats = 0;
    for (std::size_t bout = 0; bout < opponents; ++bout) {
      defeats += costs[rng.below(costs.size())] < costs[member] ? 1 : 0;
    }
    standings.emplace_back(defeats, costs[member], member);
  }
  const auto winners = std::span(standings).first(costs.size() / 2);
  std::ranges::nth_element(standings, standings.begin() + std::ssize(winners));
  std::vector<bool> survives(costs.size());
  for (const auto& [defeats, cost, member] : winners) survives[member] = true;
  return survives;
}

EvolutionaryProgramming::EvolutionaryProgramming(const ProgrammingPlan& plan, std::size_t genes,
                                                 Rng rng)
    : plan_(plan),
      rng_(rng),
      parents_{{plan.population, genes}, std::vector(plan.population, plan.first_step)},
      children_(parents_) {}

Batch& EvolutionaryProgramming::ask() {
  if (generation_ == 0) return parents_.batch;
  const std::vector<double>& costs = parents_.batch.costs;
  const double mean =
      std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(costs.size());
  children_.batch.build = [this, mean, streams = rng_.fork(generation_)](std::size_t first,
                                                                         std::size_t end) {
    for (std::size_t at = first; at < end; ++at) {
      Rng rng = streams.fork(at);
      const double relative_cost = mean > 0 ? parents_.batch.costs[at] / mean : 0;
      children_.steps[at] = adapt_step(parents_.steps[at], relative_cost, rng);
      children_.batch.copy(at, parents_.batch, at);
      perturb(children_.batch[at], children_.steps[at], plan_, rng);
    }
  };
  return children_.batch;
}

void EvolutionaryProgramming::tell(const Batch& scored) {
  if (generation_++ == 0) return;
  std::vector<double> costs = parents_.batch.costs;
  costs.insert(costs.end(), scored.costs.begin(), scored.costs.end());
  Rng rng = rng_.fork("tournament").fork(generation_);
  const std::vector<bool> survives = tournament(costs, plan_.opponents, rng);
  // As many children survive as parents do not, so each takes the place of one.
  std::size_t place = 0;
  for (std::size_t child = 0; child < scored.size(); ++child) {
    if (!survives[plan_.population + child]) continue;
    while (survives[place]) ++place;
    parents_.batch.copy(place, scored, child);
    parents_.steps[place++] = children_.steps[child];
  }
}

}  // namespace skerry
