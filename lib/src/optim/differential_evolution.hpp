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
                        DeParameters parameters, Rng rng)
      : population_(members, genes), trials_(members, genes) {
    Rng start = rng.fork("start");
    for (std::size_t member = 0; member < members; ++member) {
      for (float& gene : population_[member])
        gene = static_cast<float>(start.uniform(-range, range));
    }
    trials_.parents = &population_;
    trials_.build = [=, this](std::size_t first, std::size_t end) {
      make_trials({population_[0].data(), trials_[0].data(), genes, members, first, end, rng,
                   generation_ - 1, parameters});
    };
  }
  DifferentialEvolution(const DifferentialEvolution&) = delete;

  Batch& ask() override { return generation_ == 0 ? population_ : trials_; }

  void tell(const Batch& scored) override {
    for (std::size_t member = 0; member < scored.size(); ++member) {
      if (scored.costs[member] < population_.costs[member])
        population_.copy(member, scored, member);
    }
    ++generation_;
  }

  Batch& population() override { return population_; }

 private:
  Batch population_;
  Batch trials_;
  std::uint32_t generation_ = 0;
};

}  // namespace skerry
