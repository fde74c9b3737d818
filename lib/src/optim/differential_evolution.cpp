#include "optim/differential_evolution.hpp"

#include <algorithm>

#include "base/sort.hpp"

namespace skerry {
namespace {

/// The best 11%, and at least two, as in L-SHADE.
std::size_t pbest_count(std::size_t members) {
  return std::max<std::size_t>(2, (11 * members + 50) / 100);
}

}  // namespace

DifferentialEvolution::DifferentialEvolution(std::size_t members, std::size_t genes, double range,
                                             DeParameters parameters, Rng rng, DeScheme scheme)
    : population_(members, genes),
      archive_(0, genes),
      trials_(members, genes),
      parameters_(members, parameters),
      scheme_(scheme) {
  Rng start = rng.fork("start");
  for (std::size_t member = 0; member < members; ++member) {
    for (float& gene : population_[member]) gene = static_cast<float>(start.uniform(-range, range));
  }
  trials_.parents = &population_;
  trials_.build = [genes, rng, this](std::size_t first, std::size_t end) {
    make_trials({population_[0].data(), trials_[0].data(), genes, population_.size(), first, end,
                 rng, generation_ - 1, parameters_.data(), scheme_, leaders_, archive_[0].data(),
                 archive_.size()});
  };
}

Batch& DifferentialEvolution::ask() {
  if (generation_ == 0) return population_;
  const std::size_t members = population_.size();
  if (members < trials_.size()) trials_.resize(members);
  if (scheme_.strategy != DeStrategy::rand1) {
    find_leaders(scheme_.strategy == DeStrategy::best1 ? 1 : pbest_count(members));
  }
  adapt({parameters_.data(), members});
  return trials_;
}

void DifferentialEvolution::tell(const Batch& scored) {
  if (generation_ > 0) select(scored);
  ++generation_;
}

void DifferentialEvolution::select(const Batch& trials) {
  for (std::size_t member = 0; member < trials.size(); ++member) {
    if (trials.costs[member] < population_.costs[member]) population_.copy(member, trials, member);
  }
}

// No new leader can be worse than all of the members in the last leaders' places, whatever has
// happened to those since. That leaves only a few members to sort.
void DifferentialEvolution::find_leaders(std::size_t count) {
  const std::vector<double>& costs = population_.costs;
  std::erase_if(leaders_, [&](std::size_t member) { return member >= costs.size(); });
  double limit = leaders_.size() < count ? HUGE_VAL : -HUGE_VAL;
  for (const std::size_t member : leaders_) limit = std::max(limit, costs[member]);

  contenders_.resize(costs.size());
  std::size_t kept = 0;
  for (std::size_t member = 0; member < costs.size(); ++member) {
    contenders_[kept] = {costs[member], member};
    kept += costs[member] <= limit;
  }
  contenders_.resize(kept);
  sort_pairs(contenders_);
  leaders_.resize(count);
  for (std::size_t rank = 0; rank < count; ++rank) leaders_[rank] = contenders_[rank].second;
}

}  // namespace skerry
