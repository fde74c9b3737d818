#include "optim/genetic.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>
#include <set>

#include "optim/function.hpp"

using namespace skerry;
using namespace skerry::testing;

namespace {

using Genes = std::vector<float>;

constexpr GeneticPlan paper_plan{100, 3, 0.9, 0.01, 10, true};

double first_gene(std::span<const float> genes) {
  return genes[0] > 8 ? NAN : genes[0];
}

bool is_midpoint(const Genes& child, const Genes& a, const Genes& b) {
  for (std::size_t gene = 0; gene < child.size(); ++gene) {
    if (std::abs(child[gene] - (a[gene] + b[gene]) / 2) > 1e-5) return false;
  }
  return true;
}

}  // namespace

BOOST_AUTO_TEST_CASE(universal_sampling_matches_a_worked_example) {
  std::vector<std::size_t> ranks(5);
  sample_ranks(std::array{5.0, 8.0, 9.0, 10.0}, 0.25, ranks);
  BOOST_TEST(ranks == std::vector<std::size_t>({0, 0, 0, 1, 2}));
  sample_ranks(std::array{5.0, 8.0, 9.0, 10.0}, 0.75, ranks);
  BOOST_TEST(ranks == std::vector<std::size_t>({0, 0, 1, 1, 3}));
}

BOOST_AUTO_TEST_CASE(beside_3_elites_a_generation_has_87_midpoints_and_10_mutants) {
  constexpr std::size_t genes = 1000;
  GeneticAlgorithm search(paper_plan, genes, Rng(1));
  Function objective(first_gene);
  std::vector<Genes> parents = members_of(step(search, objective));
  std::ranges::sort(parents);
  const std::vector<Genes> children = members_of(step(search, objective));

  std::vector<double> offspring(100);
  std::size_t redrawn = 0;
  for (std::size_t a = 0; a < 100; ++a) {
    for (std::size_t child = 0; child < 87; ++child) {
      for (std::size_t b = 0; b < 100; ++b) {
        if (is_midpoint(children[child], parents[a], parents[b])) offspring[a] += a == b ? 2 : 1;
      }
    }
    for (const Genes& mutant : std::span(children).last(10)) {
      const std::size_t changed = std::inner_product(
          mutant.begin(), mutant.end(), parents[a].begin(), 0U, std::plus{}, std::not_equal_to{});
      if (changed == genes) continue;
      redrawn += changed;
      ++offspring[a];
    }
  }
  BOOST_TEST(std::accumulate(offspring.begin(), offspring.end(), 0.0) == 2 * 87 + 10);
  BOOST_TEST((redrawn > 65 && redrawn < 135));
  // The sum of 1 / sqrt(rank) over 100 ranks is 18.5896.
  for (std::size_t rank = 1; rank <= 70; ++rank) {
    BOOST_TEST(std::abs(offspring[rank - 1] - 184 / 18.5896 / std::sqrt(rank)) < 1);
  }
  BOOST_TEST(objective.evaluations() == 197U);
}

BOOST_AUTO_TEST_CASE(an_elite_is_still_a_parent_after_generations_of_worse_offspring) {
  // Every offspring is a copy of one parent, but is told that it is the worst of all.
  GeneticAlgorithm search({20, 1, 0, 0, 10, true}, 3, Rng(1));
  Function honest(first_gene);
  Function harsh([](std::span<const float>) { return 99.0; });
  const Batch first = step(search, honest);
  const Genes best = members_of(first)[first.best()];
  for (int generation = 0; generation < 60; ++generation) step(search, harsh);
  BOOST_TEST(std::ranges::count(members_of(step(search, harsh)), best) == 19);
}

BOOST_AUTO_TEST_CASE(the_ga_breeds_alike_on_any_number_of_threads) {
  std::set<std::vector<Genes>> outcomes;
  for (const std::size_t threads : {1, 2, 5}) {
    GeneticPlan plan = paper_plan;
    plan.exact_midpoint = false;
    GeneticAlgorithm search(plan, 21, Rng(2));
    Function objective(first_gene, threads);
    objective.evolve(std::array<Optimizer*, 1>{&search}, 30);
    outcomes.insert(members_of(step(search, objective)));
  }
  BOOST_TEST(outcomes.size() == 1U);
}
