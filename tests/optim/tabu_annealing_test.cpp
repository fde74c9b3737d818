#include "optim/tabu_annealing.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "optim/annealing.hpp"
#include "optim/function.hpp"

namespace skerry::testing {
namespace {

constexpr AnnealingPlan plan{.neighbours = 20,
                             .flip_rate = 0.2,
                             .move_range = 0.5,
                             .start_range = 2,
                             .temperature = 4,
                             .cooling = 0.5,
                             .cool_every = 3};

SearchSpace all_switchable(std::size_t genes) {
  return {std::vector(genes, true), [](auto /*genes*/) { return true; }};
}

double share_of_zeros(std::span<const float> genes) {
  return static_cast<double>(std::ranges::count(genes, 0.0F)) / static_cast<double>(genes.size());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tabu_annealing_search)

BOOST_AUTO_TEST_CASE(the_metropolis_rule_accepts_at_the_boltzmann_frequency) {
  Rng rng(1);
  const auto frequency = [&](double increase, double temperature) {
    int accepted = 0;
    for (int draw = 0; draw < 50'000; ++draw) accepted += accepts(increase, temperature, rng);
    return accepted / 50'000.0;
  };
  BOOST_CHECK_CLOSE(frequency(1, 2), std::exp(-0.5), 2);
  BOOST_CHECK_CLOSE(frequency(1, 0.5), std::exp(-2), 4);
  BOOST_TEST(frequency(-1, 1) == 1);
  BOOST_TEST(frequency(0, 0) == 1);
  BOOST_TEST(frequency(1e-9, 0) == 0);
  BOOST_TEST(frequency(HUGE_VAL, 1) == 0);
}

BOOST_AUTO_TEST_CASE(starts_fully_connected_within_the_range) {
  TabuAnnealing search(plan, all_switchable(10'000), Rng(2));
  const Batch& start = search.ask();
  BOOST_TEST(start.size() == 1);
  BOOST_TEST(share_of_zeros(start[0]) == 0);
  BOOST_CHECK_CLOSE(std::ranges::min(start[0]), -2, 0.2);
  BOOST_CHECK_CLOSE(std::ranges::max(start[0]), 2, 0.2);
}

BOOST_AUTO_TEST_CASE(a_neighbour_flips_a_share_of_the_switches_and_moves_every_weight) {
  Function level([](auto /*genes*/) { return 0.0; });
  TabuAnnealing search(plan, all_switchable(20'000), Rng(3));
  step(search, level);
  step(search, level);
  const TabuAnnealing::Point before = search.current();
  const Batch neighbours = step(search, level);
  const TabuAnnealing::Point& after = search.current();
  std::vector<float> moves;
  double switched_on = 0;
  double switched_off = 0;
  for (std::size_t at = 0; at < 20'000; ++at) {
    moves.push_back(after.weights[at] - before.weights[at]);
    switched_on += after.switches[at] > before.switches[at] ? 1 : 0;
    switched_off += after.switches[at] < before.switches[at] ? 1 : 0;
    BOOST_REQUIRE(neighbours[0][at] == (after.switches[at] == 1 ? after.weights[at] : 0));
  }
  BOOST_CHECK_CLOSE(switched_on, 20'000 * 0.2 * 0.2, 10);
  BOOST_CHECK_CLOSE(switched_off, 20'000 * 0.8 * 0.2, 5);
  BOOST_CHECK_CLOSE(std::ranges::min(moves), -0.5, 0.2);
  BOOST_CHECK_CLOSE(sum_of_squares(moves) / 20'000, 0.25 / 3, 3);
  BOOST_TEST(neighbours.size() == 20);
  BOOST_TEST(!std::ranges::equal(neighbours[0], neighbours[1]));
}

BOOST_AUTO_TEST_CASE(every_neighbour_is_valid_and_keeps_the_genes_without_a_switch) {
  Function sparse([](auto genes) { return -100 * share_of_zeros(genes); });
  const auto valid = [](std::span<const float> genes) { return genes[1] != 0 || genes[2] != 0; };
  TabuAnnealing search(plan, {{false, true, true, true}, valid}, Rng(4));
  for (int generation = 0; generation < 50; ++generation) {
    for (const std::vector<float>& genes : members_of(step(search, sparse))) {
      BOOST_REQUIRE(genes[0] != 0 && valid(genes));
    }
  }
  BOOST_TEST(share_of_zeros(search.best()[0]) == 0.5);
}

BOOST_AUTO_TEST_CASE(the_temperature_falls_after_each_few_generations) {
  Function objective(sum_of_squares);
  TabuAnnealing search(plan, all_switchable(3), Rng(5));
  std::vector<double> temperatures;
  for (int generation = 0; generation < 7; ++generation) {
    step(search, objective);
    temperatures.push_back(search.temperature());
  }
  BOOST_TEST(temperatures == (std::vector<double>{4, 4, 4, 2, 2, 2, 1}));
}

BOOST_AUTO_TEST_CASE(the_best_neighbour_is_judged_at_the_temperature_and_the_best_ever_is_kept) {
  AnnealingPlan cooled = plan;
  cooled.cool_every = 2000;
  TabuAnnealing search(cooled, all_switchable(3), Rng(6));
  Function objective(sum_of_squares);
  const Batch start = step(search, objective);
  for (const double temperature : {4, 2}) {
    double accepted = 0;
    for (int generation = 0; generation < 2000; ++generation) {
      const double cost = search.current().cost;
      Batch& batch = search.ask();
      objective.evaluate(batch);
      std::ranges::fill(batch.costs, cost + 100);
      batch.costs[7] = cost + 2;
      search.tell(batch);
      if (search.current().cost == cost) continue;
      ++accepted;
      BOOST_REQUIRE(search.current().weights[0] * search.current().switches[0] == batch[7][0]);
    }
    BOOST_CHECK_CLOSE(accepted / 2000, std::exp(-2 / temperature), 8);
  }
  BOOST_TEST((members_of(search.best()) == members_of(start)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
