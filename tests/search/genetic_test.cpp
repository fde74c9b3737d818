#include "skerry/search/genetic.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>
#include <set>

using namespace skerry;

namespace {

using Genes = std::vector<float>;

constexpr GeneticPlan paper_plan{100, 3, 0.9, 0.01, 10, true};

void first_gene(std::span<Scored> batch) {
  for (Scored& scored : batch) scored.cost = scored.genes[0] > 8 ? NAN : scored.genes[0];
}

std::vector<Genes> members_of(const GeneticSearch& search) {
  std::vector<Genes> members;
  for (std::size_t at = 0; at < paper_plan.population; ++at) {
    members.emplace_back(search.genes(at).begin(), search.genes(at).end());
  }
  return members;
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

BOOST_AUTO_TEST_CASE(a_generation_is_3_elites_87_midpoints_and_10_mutants) {
  constexpr std::size_t genes = 1000;
  GeneticSearch search(paper_plan, genes, first_gene, Rng(1));
  std::vector<Genes> parents = members_of(search);
  std::ranges::sort(parents);
  search.step();
  const std::vector<Genes> children = members_of(search);
  BOOST_TEST(std::equal(parents.begin(), parents.begin() + 3, children.begin()));

  std::vector<double> offspring(100);
  std::size_t redrawn = 0;
  for (std::size_t a = 0; a < 100; ++a) {
    for (std::size_t child = 3; child < 90; ++child) {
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
  BOOST_TEST(search.evaluations() == 197U);
}

BOOST_AUTO_TEST_CASE(the_best_never_worsens_and_is_the_same_on_any_number_of_threads) {
  std::set<std::vector<Genes>> outcomes;
  for (const std::size_t threads : {1, 2, 5}) {
    GeneticPlan plan = paper_plan;
    plan.threads = threads;
    plan.exact_midpoint = false;
    GeneticSearch search(plan, 21, first_gene, Rng(2));
    for (int generation = 0; generation < 30; ++generation) {
      const double before = search.cost(search.best());
      search.step();
      BOOST_TEST(search.cost(search.best()) <= before);
    }
    outcomes.insert(members_of(search));
  }
  BOOST_TEST(outcomes.size() == 1U);
}
