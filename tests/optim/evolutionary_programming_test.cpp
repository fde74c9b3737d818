#include "optim/evolutionary_programming.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "optim/function.hpp"

namespace skerry::testing {
namespace {

constexpr ProgrammingPlan plan{
    .population = 20, .opponents = 3, .mutation_rate = 0.2, .first_step = 1, .least_weight = 0.05};

double distance_from_twos(std::span<const float> genes) {
  double sum = 0;
  for (const float gene : genes) sum += (gene - 2) * (gene - 2);
  return sum;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(evolutionary_programming)

BOOST_AUTO_TEST_CASE(a_step_changes_in_proportion_to_the_relative_cost_and_is_never_negative) {
  Rng rng(1);
  constexpr int draws = 100'000;
  for (const double relative_cost : {0.5, 2.0}) {
    double squares = 0;
    for (int draw = 0; draw < draws; ++draw) {
      squares += std::pow(adapt_step(100, relative_cost, rng) - 100, 2);
      BOOST_REQUIRE(adapt_step(0.01, relative_cost, rng) >= 0);
    }
    // The mean square of a uniform number is a third.
    BOOST_CHECK_CLOSE(squares / draws, relative_cost * relative_cost / 3, 5);
  }
  BOOST_TEST(adapt_step(0.7, 0, rng) == 0.7);
}

BOOST_AUTO_TEST_CASE(a_share_of_the_weights_moves_by_the_step) {
  Rng rng(2);
  std::vector<float> genes(100'000, 50);
  perturb(genes, 3, plan, rng);
  const auto moved = static_cast<double>(100'000 - std::ranges::count(genes, 50.0F));
  BOOST_CHECK_CLOSE(moved, 20'000, 2);
  for (float& gene : genes) gene -= 50;
  BOOST_CHECK_CLOSE(sum_of_squares(genes) / moved, 9, 4);
}

BOOST_AUTO_TEST_CASE(only_a_weight_that_moves_is_removed_for_being_small) {
  Rng rng(3);
  std::vector<float> genes(100'000, 0.01F);
  perturb(genes, 0.05, plan, rng);
  std::erase(genes, 0.01F);
  BOOST_CHECK_CLOSE(static_cast<double>(genes.size()), 20'000, 2);
  // A normal number lies between -1.2 and 0.8 with this chance.
  BOOST_CHECK_CLOSE(static_cast<double>(std::erase(genes, 0.0F)), 20'000 * 0.6731, 3);
  BOOST_TEST(std::ranges::all_of(genes, [](float gene) { return std::abs(gene) >= 0.05F; }));
}

BOOST_AUTO_TEST_CASE(a_tournament_of_many_bouts_keeps_the_better_half) {
  Rng rng(4);
  const std::vector<double> costs = {5, 1, 6, 3, 2, 4};
  BOOST_TEST((tournament(costs, 1000, rng) == std::vector{false, true, false, true, true, false}));
}

BOOST_AUTO_TEST_CASE(a_tournament_of_one_bout_gives_each_rank_its_worked_chance) {
  Rng rng(5);
  const std::vector<double> costs = {4, 3, 2, 1};
  std::vector<double> survivals(4);
  for (int round = 0; round < 32'000; ++round) {
    const std::vector<bool> survives = tournament(costs, 1, rng);
    for (std::size_t at = 0; at < 4; ++at) survivals[at] += survives[at] ? 1 : 0;
  }
  // They win with chances of 1, 2, 3 and 4 in 4. The second place goes to the best of the other
  // winners, or to the second best if there is none.
  BOOST_CHECK_CLOSE(survivals[0], 1000, 10);
  BOOST_CHECK_CLOSE(survivals[1], 4000, 5);
  BOOST_CHECK_CLOSE(survivals[2], 27'000, 1);
  BOOST_TEST(survivals[3] == 32'000);
}

BOOST_AUTO_TEST_CASE(starts_empty_never_loses_its_best_and_approaches_the_optimum) {
  Function objective(distance_from_twos);
  EvolutionaryProgramming search(plan, 10, Rng(6));
  const Batch start = step(search, objective);
  BOOST_TEST((members_of(start) == std::vector(20, std::vector<float>(10))));
  double best = start.costs[0];
  for (int generation = 0; generation < 200; ++generation) {
    best = std::min(best, std::ranges::min(step(search, objective).costs));
    BOOST_REQUIRE(std::ranges::min(search.parents().costs) == best);
  }
  BOOST_TEST(best < 0.1);
}

BOOST_AUTO_TEST_CASE(a_surviving_child_keeps_its_own_cost_and_the_step_that_made_it) {
  Function objective([](std::span<const float> genes) { return 1 / (1 + sum_of_squares(genes)); });
  EvolutionaryProgramming search(
      {.population = 20, .opponents = 3, .mutation_rate = 1, .first_step = 1, .least_weight = 0},
      4000, Rng(7));
  step(search, objective);
  step(search, objective);
  int children = 0;
  for (std::size_t at = 0; at < 20; ++at) {
    const double squares = sum_of_squares(search.parents()[at]);
    BOOST_TEST(search.parents().costs[at] == 1 / (1 + squares));
    children += squares > 0 ? 1 : 0;
    BOOST_CHECK_CLOSE(search.steps()[at], squares > 0 ? std::sqrt(squares / 4000) : 1, 5);
  }
  BOOST_TEST(children > 15);
  BOOST_TEST(std::ranges::count(search.steps(), 1.0) == 20 - children);
}

BOOST_AUTO_TEST_CASE(a_parents_cost_counts_relative_to_the_mean) {
  const auto steps_under = [](double scale) {
    Function objective([=](auto genes) { return scale * distance_from_twos(genes); });
    EvolutionaryProgramming search(plan, 10, Rng(8));
    for (int generation = 0; generation < 10; ++generation) step(search, objective);
    return std::vector(search.steps().begin(), search.steps().end());
  };
  BOOST_TEST(steps_under(1) == steps_under(64));
  BOOST_TEST(steps_under(0) == std::vector(20, 1.0));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
