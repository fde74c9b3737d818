#include "optim/migration.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace skerry {
namespace {

bool sends(Topology topology, std::size_t from, std::size_t to, std::size_t populations) {
  if (from == to) return false;
  if (topology == Topology::full) return true;
  return to == (topology == Topology::ring ? (from + 1) % populations : from + 1);
}

struct Migrant {
  /// In its own population.
  std::size_t rank;
  double cost;
  const Batch* home;
  std::size_t member;
};

/// Those that population `to` takes in, at most `most`, in its dimension.
Batch gather(std::span<Batch* const> populations, std::size_t to, const Migration& migration,
             std::uint64_t most) {
  std::vector<Migrant> migrants;
  for (std::size_t from = 0; from < populations.size(); ++from) {
    if (!sends(migration.topology, from, to, populations.size())) continue;
    const Batch& home = *populations[from];
    const std::vector<std::size_t> ranking = home.ranking();
    for (std::size_t rank = 0; rank < std::min(migration.migrants, home.size()); ++rank) {
      migrants.push_back({rank, home.costs[ranking[rank]], &home, ranking[rank]});
    }
  }
  std::ranges::stable_sort(migrants, {},
                           [](const Migrant& one) { return std::tuple(one.rank, one.cost); });
  Batch arrivals(std::min<std::uint64_t>(migrants.size(), most), populations[to]->dimension());
  for (std::size_t at = 0; at < arrivals.size(); ++at) {
    const Batch& home = *migrants[at].home;
    if (home.dimension() > arrivals.dimension()) {
      migration.narrow(home[migrants[at].member], arrivals[at]);
    } else {
      arrivals.copy(at, home, migrants[at].member);
    }
  }
  return arrivals;
}

}  // namespace

void migrate(std::span<Batch* const> populations, const Migration& migration,
             Objective& objective) {
  std::vector<Batch> arrivals;
  for (std::size_t to = 0; to < populations.size(); ++to) {
    const std::uint64_t room = populations[to]->size() - 1;
    arrivals.push_back(
        gather(populations, to, migration, std::min(room, objective.budget().left())));
    objective.evaluate(arrivals.back());
  }
  for (std::size_t to = 0; to < populations.size(); ++to) {
    const std::vector<std::size_t> ranking = populations[to]->ranking();
    const auto worst = std::span(ranking).last(arrivals[to].size());
    for (std::size_t at = 0; at < worst.size(); ++at) {
      populations[to]->copy(worst[at], arrivals[to], at);
    }
  }
}

}  // namespace skerry
