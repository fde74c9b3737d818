#pragma once

#include "kernel/population/de_trials.hpp"
#include "skerry/optim/optimizer.hpp"

namespace skerry {

/// DE/rand/1/bin (Storn and Price 1997). Every trial of a generation is built from the population
/// as it stood before, so the trials can be built and scored in any order.
class DifferentialEvolution final : public PopulationOptimizer {
 public:
  /// The first `ask` gives the starting population, whose genes are uniform in [-range, range].
  DifferentialEvolution(std::size_t members, std::size_t genes, double range,
                        DeParameters parameters, Rng rng);

  Batch& ask() override;
  void tell(const Batch& scored) override;
  Batch& population() override { return population_; }

 private:
  DeParameters parameters_;
  Rng rng_;
  Batch population_;
  Batch trials_;
  bool started_ = false;
  std::uint32_t generation_ = 0;
};

}  // namespace skerry
