#include <boost/test/unit_test.hpp>
#include <set>

#include "optim/function.hpp"
#include "optim/migration.hpp"

namespace skerry::testing {
namespace {

using Names = std::vector<std::multiset<float>>;

/// A member's first gene is its name and its cost: 10 times its island, from 1, plus its rank.
/// Returns the names on each island afterwards.
Names after_migration(const std::vector<std::size_t>& sizes, Topology topology,
                      std::size_t migrants, std::uint64_t budget = 0) {
  std::vector<Batch> islands;
  std::vector<Batch*> populations;
  islands.reserve(sizes.size());
  for (const std::size_t size : sizes) {
    Batch& island = islands.emplace_back(size, islands.size() + 1);
    populations.push_back(&island);
    for (std::size_t at = 0; at < size; ++at) {
      island.costs[at] = island[at][0] = static_cast<float>(10 * islands.size() + size - 1 - at);
    }
  }
  const auto narrow = [](std::span<const float> genes, std::span<float> shorter) {
    BOOST_TEST(shorter.size() < genes.size());
    shorter[0] = genes[0] + 0.5F;
  };
  Function name([](std::span<const float> genes) { return genes[0]; }, 1, budget);
  migrate(populations, {topology, migrants, narrow}, name);
  Names names;
  for (const Batch& island : islands) {
    names.emplace_back();
    for (std::size_t at = 0; at < island.size(); ++at) {
      BOOST_TEST(island.costs[at] == island[at][0]);
      names.back().insert(island[at][0]);
    }
  }
  return names;
}

}  // namespace

// The first island's members are the best anywhere, so any that moved twice would show. A name that
// ends in .5 has been narrowed.
BOOST_AUTO_TEST_CASE(each_topology_has_its_own_receivers_and_no_migrant_moves_twice) {
  BOOST_TEST((after_migration({4, 4, 4}, Topology::upward, 2) ==
              Names{{10, 11, 12, 13}, {10, 11, 20, 21}, {20, 21, 30, 31}}));
  BOOST_TEST((after_migration({4, 4, 4}, Topology::ring, 2) ==
              Names{{10, 11, 30.5, 31.5}, {10, 11, 20, 21}, {20, 21, 30, 31}}));
  BOOST_TEST((after_migration({4, 4, 4}, Topology::full, 1) ==
              Names{{10, 11, 20.5, 30.5}, {10, 20, 21, 30.5}, {10, 20, 30, 31}}));
  BOOST_TEST((after_migration({2}, Topology::ring, 1) == Names{{10, 11}}));
}

BOOST_AUTO_TEST_CASE(a_small_island_keeps_its_best_and_takes_each_senders_best_first) {
  BOOST_TEST((after_migration({4, 2, 7}, Topology::full, 9) ==
              Names{{10, 20.5, 21.5, 30.5}, {10, 20}, {10, 11, 12, 13, 20, 21, 30}}));
}

BOOST_AUTO_TEST_CASE(a_migrant_that_the_budget_does_not_cover_replaces_nobody) {
  BOOST_TEST((after_migration({3, 3, 3}, Topology::upward, 2, 3) ==
              Names{{10, 11, 12}, {10, 11, 20}, {20, 30, 31}}));
}

}  // namespace skerry::testing
