#include "optim/l_shade.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

namespace skerry {
namespace {

constexpr std::size_t last_members = 4;
constexpr std::size_t quantiles = 1024;

/// The equally likely steps from a centre to a trial's F and Cr, in rising order. To compute a
/// normal and a Cauchy number for each trial would take a fifth as long as to score a small
/// network.
struct Steps {
  std::array<float, quantiles> cauchy;
  std::array<float, quantiles> normal;
};

const Steps& steps() {
  static const Steps table = [] {
    constexpr double spread = 0.1;
    Steps made{};
    for (std::size_t at = 0; at < quantiles; ++at) {
      const double place = static_cast<double>(2 * at + 1) / quantiles - 1;
      // Rounding to a float drops the last bits, in which maths libraries differ.
      made.cauchy[at] = static_cast<float>(spread * std::tan(std::numbers::pi / 2 * place));
      made.normal[at] =
          static_cast<float>(spread * std::numbers::sqrt2 * boost::math::erf_inv(place));
    }
    return made;
  }();
  return table;
}

std::size_t archive_capacity(std::size_t members) {
  return members * 14 / 10;
}

}  // namespace

LShade::LShade(std::size_t members, std::size_t genes, double range, std::uint64_t evaluations,
               Rng rng)
    : DifferentialEvolution(members, genes, range, {}, rng, {DeStrategy::current_to_pbest1}),
      first_members_(members),
      evaluations_(evaluations),
      spent_(members),
      rng_(rng.fork("adaptation")) {
  // An archive that cannot fit is refused now, and not once it has filled.
  Batch::check_size(archive_capacity(members), genes);
  for (std::size_t slot = 0; slot < slots; ++slot) remember({0.5F, 0.5});
}

std::size_t LShade::usual_members(std::size_t genes, std::uint64_t evaluations) {
  return std::min<std::uint64_t>(18 * genes, std::max<std::uint64_t>(evaluations / 1000, 20));
}

void LShade::adapt(std::span<DeParameters> parameters) {
  const Steps& table = steps();
  for (auto& [factor, rate] : parameters) {
    // One word has bits enough for all three choices, which take them from the top.
    std::uint32_t word = rng_.word();
    const auto below = [&word](std::size_t count) {
      const std::uint64_t product = std::uint64_t{word} * count;
      word = static_cast<std::uint32_t>(product);
      return product >> 32;
    };
    const std::size_t slot = below(slots);
    const auto [factor_centre, rate_centre] = memory_[slot];
    // To leave out the lowest steps is the same as to redraw F until it is positive.
    const std::size_t step = too_low_[slot] + below(quantiles - too_low_[slot]);
    factor = std::min(factor_centre + table.cauchy[step], 1.0F);
    rate =
        rate_centre == 0 ? 0 : std::clamp(rate_centre + table.normal[below(quantiles)], 0.0, 1.0);
  }
}

void LShade::remember(DeParameters centre) {
  const auto& cauchy = steps().cauchy;
  memory_[oldest_] = centre;
  too_low_[oldest_] = std::ranges::upper_bound(cauchy, -centre.mutation_factor) - cauchy.begin();
  oldest_ = (oldest_ + 1) % slots;
}

void LShade::select(const Batch& trials) {
  LehmerMean factor;
  LehmerMean rate;
  for (std::size_t member = 0; member < trials.size(); ++member) {
    if (trials.costs[member] > population_.costs[member]) continue;
    // A tie replaces the parent but teaches nothing, and nor does beating an infinite cost.
    const double gain = population_.costs[member] - trials.costs[member];
    if (gain > 0 && std::isfinite(gain)) {
      factor.add(parameters()[member].mutation_factor, gain);
      rate.add(parameters()[member].crossover_rate, gain);
      archive_parent(member);
    }
    population_.copy(member, trials, member);
  }
  if (factor.sum > 0) remember({static_cast<float>(factor.value()), rate.value()});
  spent_ += trials.size();
  shrink();
}

void LShade::archive_parent(std::size_t member) {
  const std::size_t size = archive_.size();
  const bool full = size >= archive_capacity(population_.size());
  if (!full) archive_.resize(size + 1);
  archive_.copy(full ? rng_.below(size) : size, population_, member);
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
