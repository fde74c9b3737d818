#include "methods/memetic/cross_validator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernel/verify.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry::memetic {
namespace {

/// The observer is asked after this much work, which takes about a millisecond.
constexpr double work_between_questions = 1e8;

// For the last training, on all rows.
constexpr std::size_t least_gradients = 20;
constexpr std::size_t most_gradients = 300;
/// Each weight adds this to a network's cost, since a larger one fits the training rows better
/// anyway.
constexpr double cost_of_weight = 2;
/// The median by which a weight that fits noise lowers the cost: half that of chi-squared.
constexpr double gain_of_noise = 0.25;
constexpr std::size_t most_trims = 8;

/// L-BFGS finishes its last line search, which can take it this far over the gradients it is given.
constexpr std::size_t most_overrun = 7;

/// The refit is left a fifth of the budget, or as much of that as its networks can use.
std::uint64_t search_part(std::uint64_t evaluations, std::size_t folds) {
  return evaluations - std::min<std::uint64_t>(evaluations / 5, folds * most_gradients);
}

}  // namespace

CrossValidator::CrossValidator(const Job& job, const Plan& plan)
    : job_(job),
      plan_(plan),
      folds_(inner_folds(job.training, Plan::parts, job.rng, plan.folds, plan.sample_rows)),
      search_evaluations_(search_part(job.budget->left(), folds_.size())) {}

std::size_t CrossValidator::training_rows() const {
  return std::max<std::size_t>(1, folds_.front().training.rows());
}

bool CrossValidator::has_evaluations_left(double share) const {
  return static_cast<double>(effort_.evaluations + folds() * least_gradients) <
         share * static_cast<double>(search_evaluations_);
}

bool CrossValidator::go_on() {
  return has_evaluations_left(1) && ask_observer();
}

bool CrossValidator::ask_observer() {
  const std::scoped_lock lock(observer_lock_);
  if (!interrupted_ && !job_.observer(progress_)) interrupted_ = true;
  return !interrupted_;
}

std::vector<double> CrossValidator::train_all(const std::vector<Task>& tasks,
                                              std::size_t evaluations, std::uint64_t most) {
  // The shares are fixed beforehand, so that no timing decides which task gets the last ones.
  const std::uint64_t share = most / tasks.size();
  std::vector<double> costs(tasks.size(), HUGE_VAL);
  if (share == 0) return costs;
  evaluations =
      std::min<std::uint64_t>(evaluations, share > most_overrun ? share - most_overrun : 1);
  std::vector<GradientResult> results(tasks.size());
  // With many rows the kernel shares out the rows instead.
  const std::size_t threads = tasks.front().data->rows() < 16000 ? available_threads() : 1;
  parallel_for(tasks.size(), threads, [&](std::size_t at, std::size_t) {
    const auto& [net, data, penalty] = tasks[at];
    double unasked = 0;
    const auto may_step = [&](double work) {
      unasked += work;
      if (unasked < work_between_questions) return !interrupted_;
      unasked = 0;
      return ask_observer();
    };
    results[at] = train_weights(*net, *data, {Loss::cross_entropy, penalty, evaluations, may_step});
  });
  std::ranges::transform(results, costs.begin(), &GradientResult::cost);
  for (const GradientResult& result : results) {
    job_.budget->spend(result.evaluations);
    effort_.evaluations += result.evaluations;
    effort_.work += result.work;
  }
  return costs;
}

void CrossValidator::score(Individual& individual) {
  individual = {individual.penalty, std::move(individual.nets), individual.risky_mutations};
  individual.allowed = true;
  for (std::size_t fold = 0; fold < folds(); ++fold) {
    const Network& net = individual.nets[fold];
    const RowScores scores = score_rows(net, folds_[fold].held_out);
    effort_.work += gradient_work(net, scores.brier.size());
    individual.row_briers.insert(individual.row_briers.end(), scores.brier.begin(),
                                 scores.brier.end());
    individual.brier += std::accumulate(scores.brier.begin(), scores.brier.end(), 0.0);
    individual.error += std::accumulate(scores.wrong.begin(), scores.wrong.end(), 0.0);
    individual.weights += static_cast<double>(net.weight_count());
    individual.inputs += static_cast<double>(net.inputs.size());
    individual.hidden += static_cast<double>(net.hidden_neurons());
    individual.allowed = individual.allowed && plan_.allows(net);
  }
  for (double* sum : {&individual.brier, &individual.error}) {
    *sum /= static_cast<double>(individual.row_briers.size());
  }
  for (double* sum : {&individual.weights, &individual.inputs, &individual.hidden}) {
    *sum /= static_cast<double>(folds());
  }
}

void CrossValidator::train_and_score(std::span<Individual> individuals, std::size_t evaluations) {
  std::vector<Task> tasks;
  for (Individual& individual : individuals) {
    for (std::size_t fold = 0; fold < folds(); ++fold) {
      tasks.push_back({&individual.nets[fold], &folds_[fold].training, individual.penalty});
    }
  }
  const std::vector<double> costs =
      train_all(tasks, evaluations, search_evaluations_ - effort_.evaluations);
  for (Individual& individual : individuals) score(individual);
  for (std::size_t at = 0; at < tasks.size(); ++at) {
    individuals[at / folds()].training_cost +=
        costs[at] / static_cast<double>(folds() * training_rows());
  }
}

Network CrossValidator::refit(const Individual& winner, double work) {
  const Budget& budget = *job_.budget;
  // A few evaluations do more for one network than when they are spread over all.
  const auto affordable = [&] { return budget.left() / (least_gradients + most_overrun); };
  std::vector<Network> nets = winner.nets;
  nets.resize(std::clamp<std::uint64_t>(affordable(), 1, nets.size()));
  const double gradient = gradient_work(nets.front(), job_.training.rows());
  const auto gradients = static_cast<std::size_t>(std::clamp<double>(
      work / (gradient * static_cast<double>(nets.size() + 1)), least_gradients, most_gradients));
  const double end = effort_.work + work;
  std::vector<Task> tasks;
  tasks.reserve(nets.size());
  for (Network& net : nets) tasks.push_back({&net, &job_.training, winner.penalty});
  const std::vector<double> costs = train_all(tasks, gradients, budget.left());
  const auto priced = [&](std::size_t at) {
    return costs[at] + cost_of_weight * static_cast<double>(nets[at].weight_count());
  };
  std::size_t best = 0;
  for (std::size_t at = 1; at < nets.size(); ++at) best = priced(at) < priced(best) ? at : best;

  Network net = nets[best];
  double cost = costs[best];
  for (std::size_t trim = 0; trim < most_trims && net.inputs.size() > 1; ++trim) {
    if (effort_.work >= end || affordable() == 0 || !ask_observer()) break;
    Network trimmed = net;
    keep_inputs(trimmed, net.inputs.size() - 1);
    const double next =
        train_all({{&trimmed, &job_.training, winner.penalty}}, least_gradients, budget.left())
            .front();
    if (next > cost + gain_of_noise * static_cast<double>(net.layers[0].units)) break;
    net = std::move(trimmed);
    cost = next;
  }
  const Dataset& data = folds_.front().held_out;
  const std::vector<float> briers = score_rows(net, data).brier;
  verify_brier(data, net,
               std::reduce(briers.begin(), briers.end(), 0.0) / static_cast<double>(data.rows()));
  return net;
}

}  // namespace skerry::memetic
