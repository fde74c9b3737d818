#include <array>
#include <atomic>
#include <boost/test/unit_test.hpp>

#include "optim/differential_evolution.hpp"
#include "optim/function.hpp"

namespace skerry::testing {

BOOST_AUTO_TEST_CASE(candidates_beyond_the_budget_are_not_scored_and_cost_infinity) {
  for (const std::size_t threads : {1, 5}) {
    std::atomic<int> calls = 0;
    Function function([&](std::span<const float> genes) { return ++calls, genes[0]; }, threads,
                      145);
    Batch batch(100, 1);
    for (std::size_t at = 0; at < 100; ++at) batch[at][0] = static_cast<float>(at + 1);
    for (const std::size_t covered : {100, 45, 0}) {
      function.evaluate(batch);
      for (std::size_t at = 0; at < 100; ++at) {
        BOOST_TEST(batch.costs[at] == (at < covered ? batch[at][0] : HUGE_VAL));
      }
    }
    BOOST_TEST((calls == 145 && function.evaluations() == 145));
    BOOST_TEST((function.budget().trace() == std::vector<Milestone>{{100, 1}, {145, 1}}));
  }
}

BOOST_AUTO_TEST_CASE(unequal_populations_spend_a_budget_exactly_and_alike_on_any_threads) {
  const auto run = [](std::uint64_t budget, std::size_t threads) {
    std::atomic<std::uint64_t> calls = 0;
    Function sphere([&](std::span<const float> genes) { return ++calls, sum_of_squares(genes); },
                    threads, budget);
    DifferentialEvolution first(40, 3, 1, {0.5F, 0.9}, Rng(1));
    DifferentialEvolution second(7, 4, 1, {0.5F, 0.9}, Rng(2));
    DifferentialEvolution third(13, 5, 1, {0.5F, 0.9}, Rng(3));
    sphere.evolve(std::array<Optimizer*, 3>{&first, &second, &third}, SIZE_MAX);
    BOOST_TEST((calls == budget && sphere.budget().spent() == budget));
    std::vector<double> costs;
    for (DifferentialEvolution* de : {&first, &second, &third}) {
      costs.insert(costs.end(), de->population().costs.begin(), de->population().costs.end());
    }
    BOOST_TEST(sphere.budget().lowest_cost() == std::ranges::min(costs));
    return std::pair(costs, sphere.budget().trace());
  };
  for (const std::uint64_t budget : {1, 43, 60, 61, 600, 1001}) {
    BOOST_TEST((run(budget, 2) == run(budget, 1) && run(budget, 5) == run(budget, 1)), budget);
  }
}

BOOST_AUTO_TEST_CASE(a_very_long_evolution_has_exactly_its_generations) {
  Function sphere(sum_of_squares);
  DifferentialEvolution de(4, 1, 1, {0.5F, 0.9}, Rng(1));
  sphere.evolve(std::array<Optimizer*, 1>{&de}, 10'000);
  BOOST_TEST(sphere.evaluations() == 40'000U);
}

}  // namespace skerry::testing
