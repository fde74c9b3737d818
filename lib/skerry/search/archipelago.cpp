#include "skerry/search/archipelago.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

/// What the validation checks of the current round have seen of one island.
struct Standing {
  double validation_cost = std::numeric_limits<double>::infinity();
  std::size_t checks_without_gain = 0;
  bool converged = false;
};

class Archipelago {
 public:
  Archipelago(const IslandPlan& plan, const IslandProblem& problem, Rng rng)
      : plan_(plan),
        problem_(problem),
        rng_(rng),
        lockstep_(plan.islands, plan.population, plan.threads),
        smallest_(plan.hidden),
        checks_(plan.islands) {}

  IslandResult run() && {
    while (islands_.size() < plan_.islands) add_island();             // lines 8-15
    while (evolve_until_converged() && smallest_island_is_worst()) {  // line 32
      if (smallest_ + plan_.islands > plan_.max_hidden) {
        result_.stop = Stop::capped;
        break;
      }
      islands_.erase(islands_.begin());  // line 12
      ++smallest_;
      add_island();
      result_.trace.growths.push_back(generation_);
    }
    return std::move(result_);
  }

 private:
  /// Lines 16-22. False if a cap or the observer ended the whole run first.
  bool evolve_until_converged() {
    standings_.assign(plan_.islands, {});
    while (!std::ranges::all_of(standings_, &Standing::converged)) {
      evolve_to_next_event();
      const bool due = generation_ % plan_.validate_every == 0;
      if (due) validate();
      if (!problem_.observer({generation_, result_.validation_cost}, islands_)) {
        result_.stop = Stop::interrupted;
      }
      if (generation_ == plan_.max_generations) result_.stop = Stop::capped;
      if (result_.stop != Stop::finished) {
        if (!due) validate();
        return false;
      }
      if (generation_ % plan_.migrate_every == 0 && plan_.islands > 1 && plan_.migrants > 0) {
        migrate_upward(islands_, plan_.migrants, problem_.training_cost);
        result_.evaluations += (plan_.islands - 1) * plan_.migrants;
        result_.trace.migrations.push_back(generation_);
      }
    }
    return true;
  }

  /// Lines 23-31. A tie counts as worst.
  bool smallest_island_is_worst() const {
    const auto fitness = [&](std::size_t at) {
      return plan_.grow_on_validation ? standings_[at].validation_cost
                                      : islands_[at].cost(islands_[at].best());
    };
    for (std::size_t at = 1; at < plan_.islands; ++at) {
      if (fitness(at) > fitness(0)) return false;
    }
    return plan_.islands > 1;
  }

  void add_island() {
    const std::size_t hidden = smallest_ + islands_.size();
    check_population_size(plan_.population * plan_.islands, problem_.gene_count(hidden));
    Island& island = islands_.emplace_back(plan_.population, problem_.gene_count(hidden),
                                           plan_.start_range, rng_.fork(hidden));
    Lockstep(1, plan_.population, plan_.threads).run(1, [&](const Share& share) {
      std::array<std::size_t, largest_batch> members{};
      std::iota(members.begin(), members.end(), share.first);
      island.score(std::span(members).first(share.end - share.first), problem_.training_cost);
    });
    result_.evaluations += plan_.population;
  }

  void evolve_to_next_event() {
    std::size_t generations = plan_.max_generations - generation_;
    for (const auto every : {plan_.validate_every, plan_.migrate_every, plan_.observe_every}) {
      generations = std::min(generations, every - generation_ % every);
    }
    lockstep_.run(generations, [this](const Share& share) {
      islands_[share.population].step(share, plan_.de, problem_.training_cost);
    });
    for (Island& island : islands_) island.advance(generations);
    generation_ += generations;
    result_.evaluations += generations * plan_.islands * plan_.population;
  }

  /// Section III-D.
  void validate() {
    const auto check = [this](std::size_t at, std::size_t /*thread*/) {
      const std::size_t best = islands_[at].best();
      checks_[at] = {best, ranked(problem_.validation_cost(islands_[at].genes(best)))};
    };
    parallel_for(plan_.islands, plan_.threads, check);
    for (std::size_t at = 0; at < plan_.islands; ++at) {
      const auto [best, cost] = checks_[at];
      const std::span<const float> genes = islands_[at].genes(best);
      Standing& standing = standings_[at];
      standing.checks_without_gain =
          cost < standing.validation_cost ? 0 : standing.checks_without_gain + 1;
      standing.validation_cost = std::min(standing.validation_cost, cost);
      standing.converged = (standing.converged && !plan_.converge_together) ||
                           (plan_.patience > 0 && standing.checks_without_gain >= plan_.patience);
      if (result_.genes.empty() || cost < result_.validation_cost) {
        result_.genes.assign(genes.data(), genes.data() + padded(genes.size()));
        result_.hidden = smallest_ + at;
        result_.validation_cost = cost;
      }
      result_.trace.points.push_back({generation_, smallest_ + at, islands_[at].cost(best), cost});
    }
  }

  const IslandPlan& plan_;
  const IslandProblem& problem_;
  Rng rng_;
  Lockstep lockstep_;
  /// The first island's hidden neurons; each further island has one more.
  std::size_t smallest_;
  std::size_t generation_ = 0;
  std::vector<Island> islands_;
  std::vector<Standing> standings_;
  /// Each island's best member at the last check, and its validation cost.
  std::vector<std::pair<std::size_t, double>> checks_;
  IslandResult result_;
};

}  // namespace

IslandResult evolve_islands(const IslandPlan& plan, const IslandProblem& problem, Rng rng) {
  return Archipelago(plan, problem, rng).run();
}

}  // namespace skerry
