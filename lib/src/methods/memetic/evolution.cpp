#include "methods/memetic/evolution.hpp"

#include <algorithm>
#include <cmath>

#include "methods/memetic/cross_validator.hpp"

namespace skerry::memetic {
namespace {

// Gradients for each network of a founder, of a child, and of a step in a sweep.
constexpr std::size_t founder_gradients = 100;
constexpr std::size_t child_gradients = 80;
constexpr std::size_t sweep_gradients = 40;
constexpr std::size_t least_gradients = 20;

/// Growth, and new founders, may use this share of the work.
constexpr double growth_share = 0.65;
/// Trying more candidates than this only overfits the held-out rows.
constexpr std::size_t most_members = 150;
/// A sweep takes small steps while its cost is within this factor of the best.
constexpr double promising = 1.1;
constexpr double small_step = 0.75;
/// An improvement counts from this share of the constant classifier's Brier score.
constexpr double gain_that_matters = 0.002;
/// The search goes on to this multiple of the work that its last gain took.
constexpr double patience = 3;
constexpr double most_refit_share = 0.4;

}  // namespace

Evolution::Evolution(const Job& job, const Plan& plan)
    : job_(job),
      plan_(plan),
      validator_(job, plan),
      population_(plan, job.settings.real("size-price") / 100 * plan.brier_of_mistake(),
                  job.rng.fork("order")) {
  record_ = found(0, {}).brier;
  constant_brier_ = record_;
}

bool Evolution::is_stuck() {
  return population_.best().brier > 0.8 * constant_brier_ && has_work_left(growth_share);
}

bool Evolution::can_improve() {
  return population_.champion().brier > 2 * gain_that_matters * constant_brier_ &&
         validator_.go_on();
}

const Member& Evolution::admit(Individual individual) {
  const Member& member = population_.admit(std::move(individual));
  const std::size_t step = population_.size();
  trace_.points.push_back({step, static_cast<std::size_t>(std::round(member.hidden)),
                           member.training_cost, member.brier});
  if (const double cost = population_.cost(member);
      cost < record_ - gain_that_matters * constant_brier_) {
    record_ = cost;
    work_at_record_ = validator_.effort().work;
  }
  validator_.announce({step, population_.champion().brier});
  return member;
}

const Member& Evolution::found(std::size_t hidden, Penalty penalty) {
  // The first member is the constant classifier, which reads nothing.
  const auto inputs = population_.size() == 0 ? std::vector<std::size_t>() : plan_.inputs;
  const Rng rng = job_.rng.fork("founder").fork(population_.size());
  Individual founder{penalty};
  for (std::size_t fold = 0; fold < validator_.folds(); ++fold) {
    founder.nets.push_back(
        plan_.new_network(inputs, std::min(hidden, plan_.max_hidden), rng.fork(fold)));
  }
  validator_.train_and_score({&founder, 1}, founder_gradients);
  return admit(std::move(founder));
}

void Evolution::sweep(const Member& start) {
  // Even when it can no longer train, it goes on until the network is small enough.
  for (const Member* parent = &start; validator_.go_on() || !parent->allowed;) {
    const bool careful =
        !parent->allowed ||
        population_.cost(*parent) < promising * population_.cost(population_.champion());
    std::vector<Individual> children = prunings(*parent, careful ? small_step : 0.5, plan_);
    if (children.empty()) return;
    validator_.train_and_score(children, careful ? sweep_gradients : least_gradients);
    const Member* best = nullptr;
    for (Individual& child : children) {
      const Member& member = admit(std::move(child));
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
                       static_cast<double>(child_gradients * validator_.folds());
  const double reserve = std::min(refit, most_refit_share * work_limit());
  return validator_.effort().work + reserve < share * work_limit() &&
         static_cast<double>(population_.size()) <
             share * most_members * job_.settings.real("effort") &&
         validator_.has_evaluations_left(share) && validator_.go_on();
}

const Member& Evolution::make_child(const Member& parent, Mutation mutation) {
  Individual child =
      mutate(parent, mutation, plan_, job_.rng.fork("child").fork(population_.size()));
  validator_.train_and_score({&child, 1}, child_gradients);
  const Member& member = admit(std::move(child));
  population_.credit(mutation, parent, member);
  return member;
}

void Evolution::grow(const Member& start) {
  const Member* parent = &start;
  if (parent->brier > promising * population_.champion().brier) return;
  while (has_work_left(growth_share) &&
         std::ranges::count(parent->untried, Mutation::more_neurons) > 0) {
    const Member& child = make_child(*parent, Mutation::more_neurons);
    if (population_.cost(child) >= population_.cost(*parent)) return;
    parent = &child;
  }
}

void Evolution::breed(double share, const Population::Filter& filter) {
  while (has_work_left(share)) {
    const auto next = population_.next_parent(filter);
    if (!next) return;
    make_child(*next->first, next->second);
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
  const Member& winner =
      job_.training.groups.ordered ? population_.simplest_over_time() : population_.champion();
  const Network net = validator_.refit(winner, most_refit_share * work_limit());
  return {net, validator_.effort().evaluations,
          validator_.interrupted() ? Stop::interrupted : Stop::finished, std::move(trace_),
          population_.front(winner, net)};
}

}  // namespace skerry::memetic
