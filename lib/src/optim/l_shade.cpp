#include "optim/l_shade.hpp"

#include <algorithm>
#include <cmath>

namespace skerry {
namespace {

constexpr std::size_t last_members = 4;
/// Of the draws of F and Cr around their centres.
constexpr double spread = 0.1;

std::size_t archive_capacity(std::size_t members) {
  return members * 14 / 10;
}

}  // namespace

LShade::LShade(std::size_t members, std::size_t genes, double range, std::uint64_t evaluations,
               Rng rng)
    : DifferentialEvolution(members, genes, range, {}, rng, {DeStrategy::current_to_pbest1}),
      first_members_(members),
      evaluations_(evaluations),
      spent_(members) {
  // An archive that cannot fit is refused now, and not once it has filled.
  Batch::check_size(archive_capacity(members), genes);
  memory_.fill({0.5F, 0.5});
}

std::size_t LShade::usual_members(std::size_t genes, std::uint64_t evaluations) {
  return std::min<std::uint64_t>(18 * genes, std::max<std::uint64_t>(evaluations / 500, 20));
}

void LShade::adapt(std::span<DeParameters> parameters, Rng rng) {
  for (auto& [factor, rate] : parameters) {
    const DeParameters& centre = memory_[rng.below(memory_.size())];
    do {
      factor = static_cast<float>(std::min(rng.cauchy(centre.mutation_factor, spread), 1.0));
    } while (factor <= 0);
    rate = centre.crossover_rate == 0
               ? 0
               : std::clamp(rng.normal(centre.crossover_rate, spread), 0.0, 1.0);
  }
}

void LShade::select(const Batch& trials, Rng rng) {
  LehmerMean factor;
  LehmerMean rate;
  for (std::size_t member = 0; member < trials.size(); ++member) {
    if (trials.costs[member] > population_.costs[member]) continue;
    // A tie replaces the parent but teaches nothing, and nor does beating an infinite cost.
    const double gain = population_.costs[member] - trials.costs[member];
    if (gain > 0 && std::isfinite(gain)) {
      factor.add(parameters()[member].mutation_factor, gain);
      rate.add(parameters()[member].crossover_rate, gain);
      archive_parent(member, rng);
    }
    population_.copy(member, trials, member);
  }
  if (factor.sum > 0) {
    memory_[oldest_] = {static_cast<float>(factor.value()), rate.value()};
    oldest_ = (oldest_ + 1) % memory_.size();
  }
  spent_ += trials.size();
  shrink();
}

void LShade::archive_parent(std::size_t member, Rng& rng) {
  const std::size_t size = archive_.size();
  const bool full = size >= archive_capacity(population_.size());
  if (!full) archive_.resize(size + 1);
  archive_.copy(full ? rng.below(size) : size, population_, member);
}

void LShade::shrink() {
  const double left = spent_ < evaluations_
                          ? 1 - static_cast<double>(spent_) / static_cast<double>(evaluations_)
                          : 0;
  const std::size_t members =
      last_members + std::lround(left * static_cast<double>(first_members_ - last_members));
  while (population_.size() > members) {
    const std::size_t last = population_.size() - 1;
    const std::size_t worst =
        std::ranges::max_element(population_.costs) - population_.costs.begin();
    if (worst != last) population_.copy(worst, population_, last);
    population_.resize(last);
  }
  if (const std::size_t most = archive_capacity(population_.size()); archive_.size() > most) {
    archive_.resize(most);
  }
}

}  // namespace skerry
