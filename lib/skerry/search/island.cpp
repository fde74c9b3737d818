#include "skerry/search/island.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace skerry {

Island::Island(std::size_t members, std::size_t genes, double range, Rng rng)
    : genes_(genes), rng_(rng), slots_(2 * members * padded(genes)), ranking_(members) {
  Rng start = rng.fork("start");
  for (std::size_t member = 0; member < members; ++member) {
    members_[0].push_back({2 * member, std::numeric_limits<double>::infinity()});
    std::generate_n(&slots_[2 * member * padded(genes)], genes,
                    [&] { return static_cast<float>(start.uniform(-range, range)); });
  }
  members_[1] = members_[0];
}

std::size_t Island::best() const {
  return std::ranges::min_element(now(), {}, &Member::cost) - now().begin();
}

std::span<const std::size_t> Island::ranking() {
  std::iota(ranking_.begin(), ranking_.end(), 0);
  std::ranges::sort(ranking_, {}, [&](std::size_t at) { return std::pair(cost(at), at); });
  return ranking_;
}

void Island::replace(std::size_t member, std::span<const float> genes) {
  float* const target = &slots_[now()[member].slot * padded(genes_)];
  std::fill(std::ranges::copy(genes, target).out, target + genes_, 0.0F);
}

void Island::score(std::span<const std::size_t> members, const Objective& objective) {
  std::array<Scored, largest_batch> batch;
  for (std::size_t at = 0; at < members.size(); ++at) batch[at].genes = genes(members[at]);
  objective(std::span(batch).first(members.size()));
  for (std::size_t at = 0; at < members.size(); ++at) {
    members_[age_ % 2][members[at]].cost = ranked(batch[at].cost);
  }
}

void Island::step(const Share& share, DeParameters parameters, const Objective& objective) {
  const std::size_t generation = age_ + share.generation;
  const AlignedVector<Member>& parents = members_[generation % 2];
  make_trials({slots_.data(), genes_, parents, share.first, share.end, rng_,
               static_cast<std::uint32_t>(generation), parameters});

  std::array<Scored, largest_batch> trials;
  for (std::size_t member = share.first; member < share.end; ++member) {
    trials[member - share.first] = {slot(parents[member].spare_slot()), parents[member].cost};
  }
  objective(std::span(trials).first(share.end - share.first));

  for (std::size_t member = share.first; member < share.end; ++member) {
    const Member& parent = parents[member];
    const double cost = trials[member - share.first].cost;
    // Written this way round, a NaN cost never wins.
    members_[(generation + 1) % 2][member] =
        cost < parent.cost ? Member{parent.spare_slot(), cost} : parent;
  }
}

void migrate_upward(std::span<Island> islands, std::size_t migrants, const Objective& objective) {
  // From the top down, so that each island sends before it receives.
  for (std::size_t upper = islands.size(); upper-- > 1;) {
    const auto best = islands[upper - 1].ranking().first(migrants);
    const auto worst = islands[upper].ranking().last(migrants);
    for (std::size_t at = 0; at < migrants; ++at) {
      islands[upper].replace(worst[at], islands[upper - 1].genes(best[at]));
    }
    for (std::size_t at = 0; at < migrants; at += largest_batch) {
      islands[upper].score(worst.subspan(at, std::min(largest_batch, migrants - at)), objective);
    }
  }
}

}  // namespace skerry
