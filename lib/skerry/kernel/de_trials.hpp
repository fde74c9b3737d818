#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "skerry/base/rng.hpp"

namespace skerry {

/// A member of a population: its genes lie in slot `slot` of an array of padded vectors.
struct Member {
  std::size_t slot = 0;
  double cost = 0;

  /// Member i owns slots 2i and 2i + 1. Its trial is built in the one that it is not using.
  std::size_t spare_slot() const { return slot ^ 1; }
};

struct DeParameters {
  float mutation_factor = 0;  ///< F
  double crossover_rate = 0;  ///< Cr, to a resolution of 2^-16
};

struct TrialBatch {
  /// Aligned, with `padded(genes)` floats for each slot.
  float* slots;
  std::size_t genes;
  std::span<const Member> members;
  /// The members that get a trial.
  std::size_t first;
  std::size_t end;
  /// With the generation and the member, this decides every draw.
  const Rng& rng;
  std::uint32_t generation;
  DeParameters parameters;
};

/// DE/rand/1/bin (Zarth and Ludermir, Eq. 1 and 2), written to each member's spare slot.
void make_trials(const TrialBatch& batch);

}  // namespace skerry
