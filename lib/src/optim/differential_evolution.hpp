#pragma once

#include "kernel/population/de_trials.hpp"
#include "skerry/optim/optimizer.hpp"

namespace skerry {

/// Differential evolution (Storn and Price 1997). Every trial of a generation is built from the
/// population as it stood before, so the trials can be built and scored in any order. Between
/// generations, members may be replaced, re-scored or dropped, so long as four remain.
class DifferentialEvolution : public PopulationOptimizer {
 public:
  /// The first `ask` gives the starting population, whose genes are uniform in [-range, range].
  DifferentialEvolution(std::size_t members, std::size_t genes, double range,
                        DeParameters parameters, Rng rng, DeScheme scheme = {});
  DifferentialEvolution(const DifferentialEvolution&) = delete;

  Batch& ask() final;
  void tell(const Batch& scored) final;
  Batch& population() final { return population_; }

  /// The F and Cr of each of the latest trials.
  std::span<const DeParameters> parameters() const { return {parameters_.data(), trials_.size()}; }
  const Batch& archive() const { return archive_; }

 protected:
  /// May change the F and Cr of the next trials.
  virtual void adapt(std::span<DeParameters> /*parameters*/) {}
  /// Lets each trial that is better than its parent take its place.
  virtual void select(const Batch& trials);

  Batch population_;
  /// Further donors for current-to-pbest/1. It is empty unless `select` fills it.
  Batch archive_;

 private:
  void find_leaders(std::size_t count);

  Batch trials_;
  std::vector<DeParameters> parameters_;
  DeScheme scheme_;
  std::vector<std::size_t> leaders_;
  std::vector<std::pair<double, std::size_t>> contenders_;
  std::uint32_t generation_ = 0;
};

}  // namespace skerry
