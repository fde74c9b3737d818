#include <atomic>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "optim/archipelago.hpp"
#include "optim/differential_evolution.hpp"
#include "optim/function.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"

using namespace skerry;
using namespace skerry::testing;

namespace {

using Genes = std::vector<float>;

constexpr DeParameters paper_de{0.3F, 0.7};

/// Its starting population has been scored on the sphere.
std::unique_ptr<DifferentialEvolution> started_de(std::size_t members, std::size_t genes,
                                                  std::uint64_t seed,
                                                  DeParameters parameters = paper_de) {
  auto de = std::make_unique<DifferentialEvolution>(members, genes, 1, parameters, Rng(seed));
  Function sphere(sum_of_squares);
  step(*de, sphere);
  return de;
}

/// One generation's trials, none of which is accepted.
std::vector<Genes> trials_of(Optimizer& de) {
  Function no_cost([](std::span<const float>) { return NAN; });
  return members_of(step(de, no_cost));
}

IslandPlan small_plan() {
  return {.islands = 3,
          .hidden = 1,
          .max_hidden = 20,
          .max_generations = 10'000,
          .migrants = 2,
          .migrate_every = 50,
          .validate_every = 10,
          .patience = 20,
          .converge_together = false,
          .grow_on = GrowOn::validation};
}

struct Outcome : IslandResult {
  std::uint64_t evaluations;
};

/// One gene per hidden neuron, on the sphere.
Outcome run_islands(const IslandPlan& plan,
                    const std::function<double(std::span<const float>)>& validation,
                    std::size_t members = 8, std::size_t threads = 1, std::uint64_t budget = 0) {
  Function sphere(sum_of_squares, threads, budget);
  const auto new_island = [&](std::size_t hidden) {
    return std::make_unique<DifferentialEvolution>(members, hidden, 1, paper_de,
                                                   Rng(1).fork(hidden));
  };
  return {
      evolve_islands(plan, {sphere, validation, new_island, [](const Progress&) { return true; }}),
      sphere.evaluations()};
}

/// `script` gives the validation cost for each number of hidden neurons.
Outcome scripted(const IslandPlan& plan, const std::function<double(std::size_t)>& script,
                 std::uint64_t budget = 0) {
  return run_islands(
      plan, [&](std::span<const float> genes) { return script(genes.size()); }, 8, 1, budget);
}

std::function<double(std::size_t)> costs(const std::vector<double>& by_size) {
  return [=](std::size_t hidden) { return by_size.at(hidden - 1); };
}

}  // namespace

// With member i the unit vector i, a mutant is 1 at its base, F at one donor and -F at the other.
BOOST_AUTO_TEST_CASE(donors_are_distinct_uniform_and_never_the_target) {
  constexpr std::size_t size = 5;
  on_every_simd_target([&](const std::string& target) {
    const auto de = started_de(size, size, 1, {0.25F, 1});
    for (std::size_t member = 0; member < size; ++member) {
      std::ranges::fill(de->population()[member], 0.0F);
      de->population()[member][member] = 1;
    }
    std::map<std::array<std::size_t, 4>, double> counts;
    for (int generation = 0; generation < 2400; ++generation) {
      std::size_t member = 0;
      for (const Genes& trial : trials_of(*de)) {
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
      const auto de = started_de(20, genes, 2, {0.3F, rate});
      const std::vector<Genes> parents = members_of(de->population());
      std::vector<double> changes(genes);
      for (int generation = 0; generation < 400; ++generation) {
        auto parent = parents.begin();
        for (const Genes& trial : trials_of(*de)) {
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
  const auto de = started_de(4, 3, 3);
  Batch& members = de->population();
  members.costs[3] = HUGE_VAL;
  const std::vector<Genes> before = members_of(members);
  Function offers(
      [at = 0, costs = std::array{members.costs[0], double{NAN}, members.costs[2] - 1e-9, 1e9}](
          std::span<const float>) mutable { return costs.at(at++); });
  BOOST_TEST(std::isinf(step(*de, offers).costs[1]));
  for (std::size_t at = 0; at < 4; ++at)
    BOOST_TEST((members_of(members)[at] == before[at]) == (at < 2));
}

BOOST_AUTO_TEST_CASE(migration_copies_the_best_over_the_worst_with_zeros_for_further_genes) {
  Batch lower = started_de(8, 2, 1)->population();
  Batch upper = started_de(8, 20, 2)->population();
  const auto by_cost = [](const Batch& batch) {
    std::vector<Genes> members = members_of(batch);
    std::ranges::sort(members, {}, [](const Genes& genes) { return sum_of_squares(genes); });
    return members;
  };
  std::vector<Genes> expected = by_cost(upper);
  for (std::size_t at = 0; at < 3; ++at) (expected[7 - at] = by_cost(lower)[at]).resize(20);
  Function sphere(sum_of_squares);
  migrate(std::array{&lower, &upper}, {.migrants = 3}, sphere);
  BOOST_TEST(std::ranges::is_permutation(members_of(upper), expected));
  for (std::size_t at = 0; at < 8; ++at) BOOST_TEST(upper.costs[at] == sum_of_squares(upper[at]));
}

// A constant cost gains at a round's first check and never again, so a round is 21 checks.
BOOST_AUTO_TEST_CASE(algorithm_1_grows_while_the_smallest_island_is_the_worst) {
  const Outcome result = scripted(small_plan(), costs({9, 7, 5, 4, 6}));
  BOOST_TEST(result.trace.growths == std::vector<std::size_t>({210, 420}));
  BOOST_TEST(result.trace.points.back().step == 630U);
  BOOST_TEST(result.genes.size() == 4U);
  BOOST_TEST((result.stop == Stop::finished));
  BOOST_TEST(result.trace.migrations.size() == 12U);
  BOOST_TEST(result.evaluations == 5U * 8 + 630 * 3 * 8 + 12 * 2 * 2);
  BOOST_TEST(scripted(small_plan(), costs({5, 6, 1})).trace.growths.empty());
}

BOOST_AUTO_TEST_CASE(ties_grow_up_to_the_cap_and_the_first_best_network_is_kept) {
  IslandPlan plan = small_plan();
  plan.max_hidden = 5;
  const Outcome result = scripted(plan, costs({1, 1, 1, 1, 1}));
  BOOST_TEST(result.trace.growths.size() == 2U);
  BOOST_TEST((result.stop == Stop::capped && result.genes.size() == 1));
  plan.islands = 1;
  BOOST_TEST(scripted(plan, costs({1})).trace.growths.empty());
}

// A generation takes 24 evaluations, so 6,000 end partway through the second round.
BOOST_AUTO_TEST_CASE(a_budget_ends_the_growth_and_the_best_validated_network_is_kept) {
  const Outcome result = scripted(small_plan(), costs({9, 7, 5, 4, 6}), 6000);
  BOOST_TEST(result.trace.growths == std::vector<std::size_t>({210}));
  BOOST_TEST(result.trace.points.back().step == 248U);
  BOOST_TEST((result.evaluations == 6000 && result.stop == Stop::finished));
  BOOST_TEST(result.genes.size() == 4U);
}

// The smallest island is the best in the first round, and from then on the worst.
BOOST_AUTO_TEST_CASE(a_run_that_must_spend_its_budget_may_grow_later_and_outlasts_the_caps) {
  IslandPlan plan = small_plan();
  plan.spend_budget = true;
  plan.max_hidden = 4;
  plan.max_generations = 100;
  int checks = 0;
  const auto script = [&](std::size_t hidden) { return hidden == 1 && ++checks <= 21 ? 0 : 1; };
  const Outcome result = scripted(plan, script, 30'000);
  BOOST_TEST(result.trace.growths == std::vector<std::size_t>({420}));
  BOOST_TEST((result.evaluations == 30'000 && result.stop == Stop::finished));
  BOOST_TEST(result.genes.size() == 1U);
}

BOOST_AUTO_TEST_CASE(without_patience_a_round_ends_at_the_first_check_after_its_evaluations) {
  IslandPlan plan = small_plan();
  plan.patience = 0;
  plan.round_evaluations = 500;
  BOOST_TEST(scripted(plan, costs({9, 7, 5, 4, 6})).trace.growths ==
             std::vector<std::size_t>({30, 60}));
}

BOOST_AUTO_TEST_CASE(islands_that_never_grow_end_after_one_round) {
  IslandPlan plan = small_plan();
  plan.grow_on = GrowOn::never;
  const Outcome result = scripted(plan, costs({9, 7, 5}));
  BOOST_TEST((result.trace.points.back().step == 210 && result.stop == Stop::finished));
}

BOOST_AUTO_TEST_CASE(growth_keeps_the_surviving_populations) {
  const Outcome result = scripted(small_plan(), costs({9, 7, 5, 8}));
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
  const Outcome result = scripted(plan, costs({3, 2, 1}));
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

// The cost rises at every other check, so a stale cost would be lower than the true one. Only the
// second island can lead, and only its fourth check is a gain after the first.
BOOST_AUTO_TEST_CASE(a_change_of_cost_rescores_and_counts_every_member) {
  double offset = 0;
  const auto cost = [&](std::span<const float> genes) {
    return sum_of_squares(genes) + offset + (genes.size() == 2 ? 0 : 10);
  };
  Function objective(cost);
  std::vector<const Batch*> populations;
  const auto new_island = [&](std::size_t hidden) {
    auto island = std::make_unique<DifferentialEvolution>(8, hidden, 1, paper_de, Rng(hidden));
    populations.push_back(&island->population());
    return island;
  };
  std::vector<bool> gains;
  const auto validate = [&](std::span<const float> genes) {
    return genes.size() == 2 && gains.size() >= 3 ? 1.0 : 2.0;
  };
  const auto costs_are_current = [&](const Progress&) {
    for (const Batch* members : populations) {
      for (std::size_t at = 0; at < 8; ++at) BOOST_TEST(members->costs[at] == cost((*members)[at]));
    }
    return true;
  };
  const auto adapt = [&](std::span<const float> genes, double training_cost, bool gained) {
    BOOST_TEST(training_cost == cost(genes));
    BOOST_TEST(training_cost == std::ranges::min(populations[1]->costs));
    gains.push_back(gained);
    offset += static_cast<double>(gains.size() % 2);
    return gains.size() % 2 == 1;
  };
  IslandPlan plan = small_plan();
  plan.max_generations = 60;
  plan.observe_every = 3;
  evolve_islands(plan, {objective, validate, new_island, costs_are_current, adapt});
  BOOST_TEST(gains == std::vector<bool>({true, false, false, true, false}));
  BOOST_TEST(objective.evaluations() == (1U + 60 + 3) * 3 * 8 + 2 * 2);
}

BOOST_AUTO_TEST_CASE(islands_evolve_alike_on_any_number_of_threads) {
  IslandPlan plan = small_plan();
  plan.hidden = 17;
  plan.max_generations = 120;
  const auto run = [&](std::size_t threads, std::size_t observe_every) {
    plan.observe_every = observe_every;
    return run_islands(plan, sum_of_squares, 45, threads).genes;
  };
  const Genes serial = run(1, 10);
  BOOST_TEST(sum_of_squares(serial) < 0.01);
  BOOST_TEST((run(2, 3) == serial && run(5, 100) == serial));
}

BOOST_AUTO_TEST_CASE(an_exception_in_the_parallel_loop_reaches_the_caller) {
  std::atomic<int> calls = 0;
  Function failing(
      [&](std::span<const float>) {
        return ++calls == 300 ? throw std::runtime_error("out of luck") : 1.0;
      },
      5);
  const std::array islands = {started_de(30, 2, 1), started_de(30, 3, 2), started_de(30, 4, 3)};
  const std::array<Optimizer*, 3> all = {islands[0].get(), islands[1].get(), islands[2].get()};
  BOOST_CHECK_THROW(failing.evolve(all, 10), std::runtime_error);
}

BOOST_AUTO_TEST_CASE(an_optimiser_may_change_the_size_of_its_batch) {
  struct Varying : Optimizer {
    Batch batch{3, 1};
    double total = 0;
    Batch& ask() override {
      std::ranges::fill(batch.costs, 0);
      return batch;
    }
    void tell(const Batch& scored) override {
      total += std::reduce(scored.costs.begin(), scored.costs.end());
      batch.resize(batch.size() == 3 ? 150 : 1);
    }
  };
  for (const std::size_t threads : {1, 5}) {
    Varying varying;
    Function one([](std::span<const float>) { return 1.0; }, threads);
    one.evolve(std::array<Optimizer*, 1>{&varying}, 3);
    BOOST_TEST((varying.total == 154 && one.evaluations() == 154));
  }
}
