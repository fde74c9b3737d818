#include "skerry/methods/memetic/evolution.hpp"

#include <algorithm>
#include <cmath>

namespace skerry::memetic {
namespace {

// Gradients for each network of a founder, of a child, of a step in a sweep, and of the refit.
constexpr std::size_t founder_gradients = 100;
constexpr std::size_t child_gradients = 80;
constexpr std::size_t sweep_gradients = 40;
constexpr std::size_t refit_gradients = 100;
constexpr std::size_t least_gradients = 20;

constexpr std::size_t brood_size = 1;
constexpr std::size_t most_members = 150;
/// A sweep takes small steps while its cost is within this factor of the best.
constexpr double promising = 1.1;
constexpr double small_step = 0.75;
constexpr double gain_that_matters = 3e-4;
/// The search goes on to this multiple of the work that its last gain took.
constexpr double patience = 3;
constexpr double most_refit_share = 0.4;

}  // namespace

Evolution::Evolution(const Job& job, const Plan& plan)
    : job_(job),
      plan_(plan),
      nursery_(job, plan),
      // With an output for each class, the Brier score counts each mistake twice.
      population_(plan, job.settings.real("size-price") / 100 * (plan.outputs > 1 ? 2 : 1),
                  job.rng.fork("order")) {
  record_ = found({}, 0, {}).brier;
}

const Member& Evolution::admit(Individual individual, const Member* parent,
                               std::optional<Mutation> made_by) {
  const Member& member = population_.admit(std::move(individual), made_by);
  const std::size_t step = population_.size();
  trace_.points.push_back({step, static_cast<std::size_t>(std::round(member.hidden)),
                           member.training_cost, member.brier});
  if (parent != nullptr && island_of(member) != island_of(*parent))
    trace_.migrations.push_back(step);
  if (const double cost = population_.cost(member); cost < record_ - gain_that_matters) {
    record_ = cost;
    work_at_record_ = nursery_.effort().work;
  }
  nursery_.announce({step, population_.champion().brier});
  return member;
}

const Member& Evolution::found(std::size_t hidden, Penalty penalty) {
  return found(plan_.inputs, std::min(hidden, plan_.max_hidden), penalty);
}

const Member& Evolution::found(const std::vector<std::size_t>& inputs, std::size_t hidden,
                               Penalty penalty) {
  const Rng rng = job_.rng.fork("founder").fork(population_.size());
  Individual founder{penalty};
  for (std::size_t fold = 0; fold < nursery_.folds(); ++fold) {
    founder.nets.push_back(newborn(inputs, hidden, plan_.outputs, rng.fork(fold)));
  }
  nursery_.raise({&founder, 1}, founder_gradients);
  return admit(std::move(founder), nullptr,
               hidden > 0 ? Mutation::more_neurons : Mutation::fewer_inputs);
}

void Evolution::sweep(const Member& start) {
  // Even when interrupted it goes on, then without training, until it is within the budget.
  for (const Member* parent = &start; nursery_.go_on() || !parent->allowed;) {
    const bool careful =
        !parent->allowed ||
        population_.cost(*parent) < promising * population_.cost(population_.champion());
    std::vector<Individual> children = prunings(*parent, careful ? small_step : 0.5, plan_);
    if (children.empty()) return;
    nursery_.raise(children, careful ? sweep_gradients : least_gradients);
    const Member* best = nullptr;
    for (Individual& child : children) {
      const Member& member = admit(std::move(child), parent, {});
      if (best == nullptr || population_.cost(member) < population_.cost(*best)) best = &member;
    }
    parent = best;
  }
}

double Evolution::work_limit() const {
  return std::clamp(patience * work_at_record_, plan_.least_work, plan_.most_work);
}

bool Evolution::has_work_left(double share) {
  const double refit = gradient_work(population_.champion().nets.front(), job_.training.rows()) *
                       static_cast<double>(refit_gradients * nursery_.folds());
  const double reserve = std::min(refit, most_refit_share * work_limit());
  return nursery_.effort().work + reserve < share * work_limit() &&
         static_cast<double>(population_.size()) <
             share * most_members * job_.settings.real("effort") &&
         nursery_.go_on();
}

void Evolution::breed(double share, const Population::Filter& filter) {
  while (has_work_left(share)) {
    std::vector<std::pair<const Member*, Mutation>> origins;
    std::vector<Individual> brood;
    while (brood.size() < brood_size) {
      const auto origin = population_.next_parent(filter);
      if (!origin) break;
      const Rng rng = job_.rng.fork("child").fork(population_.size() + brood.size());
      origins.push_back(*origin);
      brood.push_back(mutate(*origin->first, origin->second, plan_, rng));
    }
    if (brood.empty()) return;
    nursery_.raise(brood, child_gradients);
    for (std::size_t at = 0; at < brood.size(); ++at) {
      admit(std::move(brood[at]), origins[at].first, origins[at].second);
    }
  }
}

void Evolution::restart() {
  while (has_work_left(1)) {
    Rng rng = job_.rng.fork("restart").fork(population_.size());
    const auto doubled = [&](float least, std::size_t choices) {
      return least * static_cast<float>(1U << rng.below(choices));
    };
    const std::size_t hidden = plan_.width / 2 << rng.below(3);
    sweep(found(hidden, {doubled(0.004F, 11), doubled(0.125F, 8)}));
  }
}

Trained Evolution::finish() {
  const Member& winner = population_.champion();
  std::vector<Perceptron> nets = winner.nets;
  const double gradients = most_refit_share * work_limit() / static_cast<double>(nets.size()) /
                           gradient_work(nets.front(), job_.training.rows());
  const std::vector<double> costs = nursery_.refit(
      nets, winner.penalty,
      static_cast<std::size_t>(std::clamp<double>(gradients, least_gradients, refit_gradients)));
  const Perceptron& net = nets[std::ranges::min_element(costs) - costs.begin()];
  return {to_network(net), nursery_.effort().evaluations,
          nursery_.interrupted() ? Stop::interrupted : Stop::finished, std::move(trace_),
          population_.front(winner, net)};
}

}  // namespace skerry::memetic
