#pragma once

#include "optim/differential_evolution.hpp"

namespace skerry {

/// jDE (Brest et al. 2006): DE/rand/1/bin in which each member has an F and a Cr of its own. A
/// trial now and then tries new ones, and the member keeps them only if that trial wins.
class Jde final : public DifferentialEvolution {
 public:
  Jde(std::size_t members, std::size_t genes, double range, Rng rng)
      : DifferentialEvolution(members, genes, range, first_parameters, rng),
        own_(members, first_parameters),
        rng_(rng.fork("adaptation")) {}

 private:
  static constexpr DeParameters first_parameters{0.5F, 0.9};
  static constexpr double redraw_chance = 0.1;

  void adapt(std::span<DeParameters> parameters) override {
    for (std::size_t member = 0; member < parameters.size(); ++member) {
      // A draw below the chance is uniform below it, so it gives the new value as well.
      const double factor = rng_.uniform(0, 1 / redraw_chance);
      const double rate = rng_.uniform(0, 1 / redraw_chance);
      const DeParameters& own = own_[member];
      parameters[member] = {
          factor < 1 ? static_cast<float>(0.1 + 0.9 * factor) : own.mutation_factor,
          rate < 1 ? rate : own.crossover_rate};
    }
  }

  void select(const Batch& trials) override {
    for (std::size_t member = 0; member < trials.size(); ++member) {
      if (trials.costs[member] >= population_.costs[member]) continue;
      population_.copy(member, trials, member);
      own_[member] = parameters()[member];
    }
  }

  std::vector<DeParameters> own_;
  Rng rng_;
};

}  // namespace skerry
