#pragma once

#include <cstdint>

#include "skerry/base/rng.hpp"

namespace skerry {

struct DeParameters {
  float mutation_factor = 0;  ///< F
  double crossover_rate = 0;  ///< Cr, to a resolution of 2^-16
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
  DeParameters parameters;
};

/// DE/rand/1/bin (Zarth and Ludermir, Eq. 1 and 2).
void make_trials(const TrialBatch& batch);

}  // namespace skerry
