#include "optim/differential_evolution.hpp"

#include <utility>

namespace skerry {

DifferentialEvolution::DifferentialEvolution(std::size_t members, std::size_t genes, double range,
                                             DeParameters parameters, Rng rng)
    : parameters_(parameters), rng_(rng), population_(members, genes), trials_(members, genes) {
  Rng start = rng.fork("start");
  for (std::size_t member = 0; member < members; ++member) {
    for (float& gene : population_[member]) gene = static_cast<float>(start.uniform(-range, range));
  }
}

Batch& DifferentialEvolution::ask() {
  if (!started_) return population_;
  // Writing these in every generation would make the other threads fetch them again.
  if (trials_.parents == &population_) return trials_;
  trials_.parents = &population_;
  trials_.build = [this](std::size_t first, std::size_t end) {
    make_trials({population_[0].data(), trials_[0].data(), trials_.dimension(), trials_.size(),
                 first, end, rng_, generation_, parameters_});
  };
  return trials_;
}

void DifferentialEvolution::tell(const Batch& scored) {
  if (!std::exchange(started_, true)) return;
  for (std::size_t member = 0; member < scored.size(); ++member) {
    if (scored.costs[member] < population_.costs[member]) population_.copy(member, scored, member);
  }
  ++generation_;
}

}  // namespace skerry
