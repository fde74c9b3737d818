#pragma once

#include <cstdint>
#include <span>

#include "skerry/base/rng.hpp"

namespace skerry {

struct DeParameters {
  float mutation_factor = 0;  ///< F
  double crossover_rate = 0;  ///< Cr, to a resolution of 2^-16
};

/// How the mutant of a parent x is made. The donors a, b and c differ from x and from each other.
enum class DeStrategy {
  rand1,              ///< a + F(b - c)
  best1,              ///< leader + F(a - b)
  current_to_pbest1,  ///< x + F(leader - x) + F(a - b), where b may be in the archive
};

/// Which genes a trial takes from the mutant. It always takes one, at a random place.
enum class DeCrossover {
  binomial,     ///< Each other gene with the chance Cr.
  exponential,  ///< Those that follow it, in a ring, until a draw with the chance Cr fails.
};

struct DeScheme {
  DeStrategy strategy = DeStrategy::rand1;
  DeCrossover crossover = DeCrossover::binomial;
};

struct TrialBatch {
  /// Both are aligned, and have `padded(genes)` floats for each of the `members`.
  const float* population;
  float* trials;
  std::size_t genes;
  std::size_t members;
  /// The members that get a trial.
  std::size_t first;
  std::size_t end;
  /// With the generation and the member, this decides every draw.
  const Rng& rng;
  std::uint32_t generation;
  /// One for each member.
  const DeParameters* parameters;
  DeScheme scheme;
  /// The members from which a trial draws its leader.
  std::span<const std::size_t> leaders;
  /// Former members, laid out like the population.
  const float* archive;
  std::size_t archived;
};

/// Mutation and crossover. DE/rand/1/bin is Zarth and Ludermir's Eq. 1 and 2.
void make_trials(const TrialBatch& batch);

}  // namespace skerry
