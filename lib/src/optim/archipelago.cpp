#include "optim/archipelago.hpp"

#include <algorithm>
#include <limits>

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
  Archipelago(const IslandPlan& plan, const IslandProblem& problem)
      : plan_(plan), problem_(problem), smallest_(plan.hidden) {}

  IslandResult run() && {
    while (islands_.size() < plan_.islands && budget().left() > 0) add_island();  // lines 8-15
    while (evolve_until_converged()) {
      const bool should_grow = smallest_island_is_worst();  // line 32
      if (should_grow && smallest_ + plan_.islands <= plan_.max_hidden) {
        islands_.erase(islands_.begin());  // line 12
        ++smallest_;
        add_island();
        result_.trace.growths.push_back(generation_);
      } else if (!plan_.spend_budget) {
        if (should_grow) result_.stop = Stop::capped;
        break;
      }
    }
    return std::move(result_);
  }

 private:
  /// Lines 16-22. False if the budget, a cap or the observer ended the whole run first.
  bool evolve_until_converged() {
    standings_.assign(islands_.size(), {});
    round_start_ = budget().spent();
    while (!std::ranges::all_of(standings_, &Standing::converged)) {
      evolve_to_next_event();
      const bool due = generation_ % plan_.validate_every == 0;
      if (due) validate();
      if (!problem_.observer({generation_, result_.validation_cost})) {
        result_.stop = Stop::interrupted;
      }
      if (generation_ == last_generation() && budget().left() > 0) result_.stop = Stop::capped;
      if (!has_ended() && due && problem_.adapt_cost) adapt_cost();
      if (!has_ended() && generation_ % plan_.migrate_every == 0) exchange_migrants();
      if (has_ended()) {
        if (!due) validate();
        return false;
      }
    }
    return true;
  }

  /// Lines 23-31. A tie counts as worst.
  bool smallest_island_is_worst() const {
    const auto fitness = [&](std::size_t at) {
      return plan_.grow_on == GrowOn::validation ? standings_[at].validation_cost : least_cost(at);
    };
    for (std::size_t at = 1; at < plan_.islands; ++at) {
      if (fitness(at) > fitness(0)) return false;
    }
    return plan_.islands > 1 && plan_.grow_on != GrowOn::never;
  }

  const Budget& budget() const { return problem_.training_cost.budget(); }
  bool has_ended() const { return result_.stop != Stop::finished || budget().left() == 0; }
  std::size_t last_generation() const {
    return plan_.spend_budget ? SIZE_MAX : plan_.max_generations;
  }
  Batch& population(std::size_t island) const { return islands_[island]->population(); }
  double least_cost(std::size_t island) const { return std::ranges::min(population(island).costs); }

  std::size_t members() const {
    std::size_t members = 0;
    for (const auto& island : islands_) members += island->population().size();
    return members;
  }

  /// Its first generation is its starting population.
  void add_island() {
    Optimizer* const island =
        islands_.emplace_back(problem_.new_island(smallest_ + islands_.size())).get();
    most_members_ = std::max(most_members_, members());
    problem_.training_cost.evolve({&island, 1}, 1);
  }

  void evolve_to_next_event() {
    if (budget().left() == 0) return;
    // The budget may end partway through the last of these.
    const std::uint64_t affordable = (budget().left() - 1) / members() + 1;
    std::size_t generations = std::min<std::uint64_t>(last_generation() - generation_, affordable);
    for (const auto every : {plan_.validate_every, plan_.migrate_every, plan_.observe_every}) {
      generations = std::min(generations, every - generation_ % every);
    }
    std::vector<Optimizer*> all(islands_.size());
    std::ranges::transform(islands_, all.begin(), [](const auto& island) { return island.get(); });
    problem_.training_cost.evolve(all, generations);
    generation_ += generations;
  }

  void exchange_migrants() {
    if (plan_.islands == 1 || plan_.migrants == 0) return;
    std::vector<Batch*> populations(islands_.size());
    for (std::size_t at = 0; at < islands_.size(); ++at) populations[at] = &population(at);
    // Fewer move as the populations shrink, or they would soon replace nearly every member.
    const std::size_t migrants = (plan_.migrants * members() - 1) / most_members_ + 1;
    migrate(populations, {plan_.topology, migrants, problem_.narrow}, problem_.training_cost);
    result_.trace.migrations.push_back(generation_);
  }

  /// Section III-D.
  void validate() {
    std::vector<double> costs(islands_.size());
    const auto check = [&](std::size_t at, std::size_t /*thread*/) {
      costs[at] = problem_.validation_cost(population(at)[population(at).best()]);
    };
    parallel_for(islands_.size(), problem_.training_cost.threads_in_use(), check);

    const bool out_of_time =
        plan_.round_evaluations > 0 && budget().spent() - round_start_ >= plan_.round_evaluations;
    for (std::size_t at = 0; at < islands_.size(); ++at) {
      const Batch& members = population(at);
      const std::size_t best = members.best();
      const double cost = costs[at];
      Standing& standing = standings_[at];
      standing.checks_without_gain =
          cost < standing.validation_cost ? 0 : standing.checks_without_gain + 1;
      standing.validation_cost = std::min(standing.validation_cost, cost);
      standing.converged = out_of_time || (standing.converged && !plan_.converge_together) ||
                           (plan_.patience > 0 && standing.checks_without_gain >= plan_.patience);
      if (result_.genes.empty() || cost < result_.validation_cost) {
        result_.genes.assign(members[best].begin(), members[best].end());
        result_.validation_cost = cost;
      }
      result_.trace.points.push_back({generation_, smallest_ + at, members.costs[best], cost});
    }
  }

  /// A trial is compared with its parent's stored cost, so no stored cost may outlive a change.
  void adapt_cost() {
    std::size_t leader = 0;
    for (std::size_t at = 1; at < plan_.islands; ++at) {
      if (least_cost(at) < least_cost(leader)) leader = at;
    }
    const Batch& members = population(leader);
    const bool gained = standings_[leader].checks_without_gain == 0;
    if (!problem_.adapt_cost(members[members.best()], least_cost(leader), gained)) return;
    for (const auto& island : islands_) problem_.training_cost.evaluate(island->population());
  }

  const IslandPlan& plan_;
  const IslandProblem& problem_;
  /// The first island's hidden neurons; each further island has one more.
  std::size_t smallest_;
  std::size_t generation_ = 0;
  /// On all islands together, before any population shrank.
  std::size_t most_members_ = 0;
  /// The evaluations that were made before this round.
  std::uint64_t round_start_ = 0;
  std::vector<std::unique_ptr<PopulationOptimizer>> islands_;
  std::vector<Standing> standings_;
  IslandResult result_;
};

}  // namespace

IslandResult evolve_islands(const IslandPlan& plan, const IslandProblem& problem) {
  return Archipelago(plan, problem).run();
}

}  // namespace skerry
