#include "bench/pagmo_search.hpp"

#include <pagmo/algorithms/cmaes.hpp>
#include <pagmo/algorithms/de.hpp>
#include <pagmo/algorithms/sade.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>
#include <random>
#include <stdexcept>

namespace skerry {
namespace {

/// Wide enough never to bind, as Skerry's weights have no bounds.
constexpr double bound = 1e6;

/// pagmo copies its problem, so the cost is held by a pointer.
struct Udp {
  const PeerCost* cost = nullptr;
  std::size_t genes = 0;

  pagmo::vector_double fitness(const pagmo::vector_double& x) const { return {(*cost)(x)}; }
  std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
    return {pagmo::vector_double(genes, -bound), pagmo::vector_double(genes, bound)};
  }
};

pagmo::population evolve(const PeerSearch& search, const pagmo::population& start) {
  constexpr unsigned jde = 1;
  const auto scheme = static_cast<unsigned>(search.scheme);
  const auto generations = static_cast<unsigned>(search.generations);
  const auto seed = static_cast<unsigned>(search.seed);
  if (search.algorithm == PeerAlgorithm::de) {
    return pagmo::de(generations, search.mutation_factor, search.crossover_rate, scheme, 0, 0, seed)
        .evolve(start);
  }
  if (search.algorithm == PeerAlgorithm::sade) {
    return pagmo::sade(generations, scheme, jde, 0, 0, false, seed).evolve(start);
  }
  // pagmo measures the first step in widths of the bounds. It gets that of our cma-es.
  constexpr double first_step = 0.1;
  return pagmo::cmaes(generations, -1, -1, -1, -1, first_step / (2 * bound), 0, 0, false, false,
                      seed)
      .evolve(start);
}

}  // namespace

PeerOutcome pagmo_search(const PeerSearch& search, std::size_t genes, const PeerCost& cost) {
  const auto seed = static_cast<unsigned>(search.seed);
  pagmo::population population(pagmo::problem(Udp{&cost, genes}), 0, seed);
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> start(-1, 1);
  pagmo::vector_double x(genes);
  for (std::size_t member = 0; member < search.members; ++member) {
    for (double& gene : x) gene = start(random);
    population.push_back(x);
  }
  const pagmo::population last = evolve(search, population);
  const std::uint64_t evaluations = last.get_problem().get_fevals();
  if (evaluations != search.members * (search.generations + 1)) {
    throw std::logic_error("pagmo stopped early");
  }
  return {evaluations, last.champion_f()[0]};
}

}  // namespace skerry
