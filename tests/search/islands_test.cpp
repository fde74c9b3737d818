#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "skerry/search/archipelago.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"

using namespace skerry;
using namespace skerry::testing;

namespace {

using Genes = std::vector<float>;

double sum_of_squares(std::span<const float> genes) {
  return std::inner_product(genes.begin(), genes.end(), genes.begin(), 0.0);
}

void sphere(std::span<Scored> batch) {
  for (Scored& scored : batch) scored.cost = sum_of_squares(scored.genes);
}

Island scored_island(std::size_t members, std::size_t genes, std::uint64_t seed) {
  Island island(members, genes, 1, Rng(seed));
  for (std::size_t member = 0; member < members; ++member) island.score({&member, 1}, sphere);
  return island;
}

std::vector<Genes> members_of(const Island& island) {
  std::vector<Genes> members;
  for (std::size_t at = 0; at < island.size(); ++at) {
    members.emplace_back(island.genes(at).begin(), island.genes(at).end());
  }
  return members;
}

/// One generation's trials, none of which is accepted.
std::vector<Genes> trials_of(Island& island, DeParameters parameters) {
  std::vector<Genes> trials;
  island.step({0, 0, 0, island.size()}, parameters, [&](std::span<Scored> batch) {
    for (Scored& scored : batch) {
      trials.emplace_back(scored.genes.begin(), scored.genes.end());
      scored.cost = NAN;
    }
  });
  island.advance(1);
  return trials;
}

IslandPlan small_plan() {
  return {.islands = 3,
          .population = 8,
          .hidden = 1,
          .max_hidden = 20,
          .max_generations = 10'000,
          .migrants = 2,
          .migrate_every = 50,
          .validate_every = 10,
          .patience = 20,
          .converge_together = false,
          .start_range = 1,
          .grow_on_validation = true,
          .de = {0.3F, 0.7}};
}

/// One gene per hidden neuron, and a validation cost that `script` gives for that number.
IslandResult scripted(const IslandPlan& plan, const std::function<double(std::size_t)>& script) {
  return evolve_islands(plan,
                        {[](std::size_t hidden) { return hidden; }, sphere,
                         [&](std::span<const float> genes) { return script(genes.size()); },
                         [](const Progress&, std::span<const Island>) { return true; }},
                        Rng(1));
}

std::function<double(std::size_t)> costs(const std::vector<double>& by_size) {
  return [=](std::size_t hidden) { return by_size.at(hidden - 1); };
}

}  // namespace

// With member i the unit vector i, a mutant is 1 at its base, F at one donor and -F at the other.
BOOST_AUTO_TEST_CASE(donors_are_distinct_uniform_and_never_the_target) {
  constexpr std::size_t size = 5;
  on_every_simd_target([&](const std::string& target) {
    Island island = scored_island(size, size, 1);
    for (std::size_t member = 0; member < size; ++member) {
      Genes unit(size);
      unit[member] = 1;
      island.replace(member, unit);
    }
    std::map<std::array<std::size_t, 4>, double> counts;
    for (int generation = 0; generation < 2400; ++generation) {
      std::size_t member = 0;
      for (const Genes& trial : trials_of(island, {0.25F, 1})) {
        const auto at = [&](float value) -> std::size_t {
          return std::ranges::find(trial, value) - trial.begin();
        };
        ++counts[{member++, at(1), at(0.25F), at(-0.25F)}];
      }
    }
    double chi_square = 0;
    for (const auto& [picks, count] : counts) {
      BOOST_TEST(std::set(picks.begin(), picks.end()).size() == 4U, target);
      BOOST_TEST(std::ranges::max(picks) < size, target);
      chi_square += (count - 100) * (count - 100) / 100;
    }
    BOOST_TEST(counts.size() == 5U * 4 * 3 * 2, target);
    BOOST_TEST(chi_square < 168, target);  // p = 0.001 at 115 degrees of freedom
  });
}

BOOST_AUTO_TEST_CASE(crossover_takes_one_forced_gene_and_each_other_at_its_rate) {
  constexpr std::size_t genes = 37;
  constexpr double trials = 20 * 400;
  for (const double rate : {0.0, 0.7}) {
    on_every_simd_target([&](const std::string& target) {
      Island island = scored_island(20, genes, 2);
      const std::vector<Genes> parents = members_of(island);
      std::vector<double> changes(genes);
      for (int generation = 0; generation < 400; ++generation) {
        auto parent = parents.begin();
        for (const Genes& trial : trials_of(island, {0.3F, rate})) {
          std::size_t changed = 0;
          for (std::size_t gene = 0; gene < genes; ++gene) {
            if (trial[gene] == (*parent)[gene]) continue;
            ++changed;
            ++changes[gene];
          }
          if (rate == 0) BOOST_REQUIRE(changed == 1U);
          ++parent;
        }
      }
      const double chance = rate + (1 - rate) / genes;
      for (const double count : changes) {
        BOOST_TEST(
            std::abs(count / trials - chance) < 4 * std::sqrt(chance * (1 - chance) / trials),
            target);
      }
    });
  }
}

BOOST_AUTO_TEST_CASE(only_a_lower_cost_wins_and_nan_never_does) {
  Island island = scored_island(4, 3, 3);
  const std::size_t last = 3;
  island.score({&last, 1}, [](std::span<Scored> batch) { batch[0].cost = NAN; });
  BOOST_TEST(island.best() != last);
  const std::vector<Genes> before = members_of(island);
  const std::array offers = {island.cost(0), double{NAN}, island.cost(2) - 1e-9, 1e9};
  island.step({0, 0, 0, 4}, {0.3F, 0.7}, [&](std::span<Scored> batch) {
    for (std::size_t at = 0; at < 4; ++at) batch[at].cost = offers[at];
  });
  island.advance(1);
  for (std::size_t at = 0; at < 4; ++at)
    BOOST_TEST((members_of(island)[at] == before[at]) == (at < 2));
}

BOOST_AUTO_TEST_CASE(migration_copies_the_best_over_the_worst_and_goes_up_only) {
  std::vector<Island> islands = {scored_island(8, 2, 1), scored_island(8, 20, 2),
                                 scored_island(8, 40, 3)};
  const auto by_cost = [](const Island& island) {
    std::vector<Genes> members = members_of(island);
    std::ranges::sort(members, {}, [](const Genes& genes) { return sum_of_squares(genes); });
    return members;
  };
  const std::array before = {by_cost(islands[0]), by_cost(islands[1]), by_cost(islands[2])};
  migrate_upward(islands, 3, sphere);
  BOOST_TEST((by_cost(islands[0]) == before[0]));
  for (std::size_t upper = 1; upper < 3; ++upper) {
    std::set<Genes> expected(before[upper].begin(), before[upper].end() - 3);
    for (Genes migrant : std::span(before[upper - 1]).first(3)) {
      migrant.resize(islands[upper].gene_count());
      expected.insert(migrant);
    }
    const std::vector<Genes> after = members_of(islands[upper]);
    BOOST_TEST((std::set(after.begin(), after.end()) == expected));
    for (std::size_t at = 0; at < 8; ++at)
      BOOST_TEST(islands[upper].cost(at) == sum_of_squares(after[at]));
  }
}

// A constant cost gains at a round's first check and never again, so a round is 21 checks.
BOOST_AUTO_TEST_CASE(algorithm_1_grows_while_the_smallest_island_is_the_worst) {
  const IslandResult result = scripted(small_plan(), costs({9, 7, 5, 4, 6}));
  BOOST_TEST(result.trace.growths == std::vector<std::size_t>({210, 420}));
  BOOST_TEST(result.trace.points.back().step == 630U);
  BOOST_TEST(result.hidden == 4U);
  BOOST_TEST((result.stop == Stop::finished));
  BOOST_TEST(result.trace.migrations.size() == 12U);
  BOOST_TEST(result.evaluations == 5U * 8 + 630 * 3 * 8 + 12 * 2 * 2);
  BOOST_TEST(scripted(small_plan(), costs({5, 6, 1})).trace.growths.empty());
}

BOOST_AUTO_TEST_CASE(ties_grow_up_to_the_cap_and_the_first_best_network_is_kept) {
  IslandPlan plan = small_plan();
  plan.max_hidden = 5;
  const IslandResult result = scripted(plan, costs({1, 1, 1, 1, 1}));
  BOOST_TEST(result.trace.growths.size() == 2U);
  BOOST_TEST((result.stop == Stop::capped && result.hidden == 1));
  plan.islands = 1;
  BOOST_TEST(scripted(plan, costs({1})).trace.growths.empty());
}

BOOST_AUTO_TEST_CASE(growth_keeps_the_surviving_populations) {
  const IslandResult result = scripted(small_plan(), costs({9, 7, 5, 8}));
  std::map<std::size_t, double> last_cost;
  for (const TracePoint& point : result.trace.points) {
    if (last_cost.contains(point.hidden))
      BOOST_TEST(point.training_cost <= last_cost[point.hidden]);
    last_cost[point.hidden] = point.training_cost;
  }
  BOOST_TEST(last_cost.size() == 4U);
}

BOOST_AUTO_TEST_CASE(a_round_lasts_until_every_island_has_run_out_of_patience) {
  double checks = 0;
  const auto late_gain = [&](std::size_t hidden) {
    return hidden == 2 ? (++checks < 15 ? 9 : 8) : 1;
  };
  BOOST_TEST(scripted(small_plan(), late_gain).trace.points.back().step == 350U);
  IslandPlan plan = small_plan();
  plan.patience = 0;
  plan.max_generations = 777;
  const IslandResult result = scripted(plan, costs({3, 2, 1}));
  BOOST_TEST((result.stop == Stop::capped && result.trace.points.back().step == 777));
}

// The first island runs out of patience at check 21 and gains at check 25. The second gains at 15.
BOOST_AUTO_TEST_CASE(a_late_gain_revives_an_island_only_if_all_must_converge_together) {
  IslandPlan plan = small_plan();
  for (const bool together : {false, true}) {
    plan.converge_together = together;
    std::array<int, 3> checks{};
    const auto script = [&](std::size_t hidden) {
      return static_cast<double>(2 * hidden) -
             (++checks.at(hidden - 1) >= std::array{25, 15, 1}[hidden - 1]);
    };
    BOOST_TEST(scripted(plan, script).trace.points.back().step == (together ? 450U : 350U));
  }
}

BOOST_AUTO_TEST_CASE(islands_evolve_alike_on_any_number_of_threads) {
  IslandPlan plan = small_plan();
  plan.population = 45;
  plan.hidden = 17;
  plan.max_generations = 120;
  const auto run = [&](std::size_t threads, std::size_t observe_every) {
    plan.threads = threads;
    plan.observe_every = observe_every;
    return evolve_islands(plan,
                          {[](std::size_t hidden) { return hidden; }, sphere, sum_of_squares,
                           [](const Progress&, std::span<const Island>) { return true; }},
                          Rng(4))
        .genes;
  };
  const AlignedVector<float> serial = run(1, 10);
  BOOST_TEST(sum_of_squares(serial) < 0.01);
  BOOST_TEST((run(2, 3) == serial && run(5, 100) == serial));
}

BOOST_AUTO_TEST_CASE(an_exception_in_the_parallel_loop_reaches_the_caller) {
  const auto work = [](const Share& share) {
    if (share.generation == 3 && share.first == 0) throw std::runtime_error("out of luck");
  };
  BOOST_CHECK_THROW(Lockstep(3, 30, 5).run(10, work), std::runtime_error);
}
