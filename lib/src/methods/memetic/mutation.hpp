#pragma once

#include <vector>

#include "methods/memetic/cross_validator.hpp"

namespace skerry::memetic {

enum class Mutation {
  fewer_inputs,
  fewer_neurons,
  more_neurons,
  less_ridge,
  more_ridge,
  less_sparsity,
  more_sparsity,
};

/// Those that would change this individual.
std::vector<Mutation> open_mutations(const Individual& parent, const Plan& plan);

/// An untrained child. It inherits its parent's trained weights.
Individual mutate(const Individual& parent, Mutation mutation, const Plan& plan, Rng rng);

/// Untrained children that each keep about `share` of the parent's inputs, or of its neurons. A cut
/// that reaches the budget stops there.
std::vector<Individual> prunings(const Individual& parent, double share, const Plan& plan);

}  // namespace skerry::memetic
