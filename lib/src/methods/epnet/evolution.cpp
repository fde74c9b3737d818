#include "methods/epnet/evolution.hpp"

#include <algorithm>
#include <utility>

namespace skerry::epnet {

std::size_t select_rank(std::size_t members, Rng& rng) {
  std::size_t ticket = rng.below(members * (members + 1) / 2);
  std::size_t chosen = 0;
  for (; ticket >= members - chosen; ++chosen) ticket -= members - chosen;
  return chosen;
}

void rank(std::vector<Member>& population) {
  std::ranges::stable_sort(population, {}, &Member::error);
}

void breed(std::vector<Member>& population, std::size_t parent, const Operators& operators) {
  Member& chosen = population[parent];
  Member& worst = population.back();
  if (chosen.success) {
    chosen = operators.backpropagate(chosen);
    return;
  }
  if (Member annealed = operators.anneal(chosen); annealed.success) {
    chosen = std::move(annealed);
    return;
  }
  // Deletion comes before growth, which is all that makes EPNet prefer small networks.
  for (const auto* deletion : {&operators.delete_neuron, &operators.delete_connections}) {
    if (auto smaller = (*deletion)(chosen); smaller && smaller->error < worst.error) {
      worst = std::move(*smaller);
      return;
    }
  }
  std::optional<Member> larger = operators.add_connections(chosen);
  std::optional<Member> split = operators.split_neuron(chosen);
  if (split && (!larger || split->error < larger->error)) larger = std::move(split);
  if (larger) worst = std::move(*larger);
}

bool has_converged(std::span<const double> mean_errors, std::size_t window, double least_gain) {
  return mean_errors.size() > window &&
         mean_errors[mean_errors.size() - 1 - window] - mean_errors.back() < least_gain;
}

}  // namespace skerry::epnet
