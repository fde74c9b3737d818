#include "methods/memetic/cross_validator.hpp"

#include <algorithm>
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

}  // namespace

CrossValidator::CrossValidator(const Job& job, const Plan& plan)
    : job_(job),
      plan_(plan),
      folds_(inner_folds(job.training, Plan::parts, job.rng, plan.folds, plan.sample_rows)) {}

std::size_t CrossValidator::training_rows() const {
  return std::max<std::size_t>(1, folds_.front().training.rows());
}

bool CrossValidator::go_on() {
  const std::scoped_lock lock(observer_lock_);
  if (!interrupted_ && !job_.observer(progress_)) interrupted_ = true;
  return !interrupted_;
}

std::vector<double> CrossValidator::train_all(const std::vector<Task>& tasks,
                                              std::size_t evaluations) {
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
      return go_on();
    };
    results[at] = train_weights(*net, *data, {Loss::cross_entropy, penalty, evaluations, may_step});
  });
  std::vector<double> costs;
  for (const GradientResult& result : results) {
    costs.push_back(result.cost);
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
  const std::vector<double> costs = train_all(tasks, evaluations);
  for (Individual& individual : individuals) score(individual);
  for (std::size_t at = 0; at < tasks.size(); ++at) {
    individuals[at / folds()].training_cost +=
        costs[at] / static_cast<double>(folds() * training_rows());
  }
}

Network CrossValidator::refit(const Individual& winner, double work) {
  std::vector<Network> nets = winner.nets;
  const double gradient = gradient_work(nets.front(), job_.training.rows());
  const auto gradients = static_cast<std::size_t>(std::clamp<double>(
      work / (gradient * static_cast<double>(nets.size() + 1)), least_gradients, most_gradients));
  const double end = effort_.work + work;
  std::vector<Task> tasks;
  tasks.reserve(nets.size());
  for (Network& net : nets) tasks.push_back({&net, &job_.training, winner.penalty});
  const std::vector<double> costs = train_all(tasks, gradients);
  const auto priced = [&](std::size_t at) {
    return costs[at] + cost_of_weight * static_cast<double>(nets[at].weight_count());
  };
  std::size_t best = 0;
  for (std::size_t at = 1; at < nets.size(); ++at) best = priced(at) < priced(best) ? at : best;

  Network net = nets[best];
  double cost = costs[best];
  for (std::size_t trim = 0; trim < most_trims && net.inputs.size() > 1; ++trim) {
    if (effort_.work >= end || !go_on()) break;
    Network trimmed = net;
    keep_inputs(trimmed, net.inputs.size() - 1);
    const double next =
        train_all({{&trimmed, &job_.training, winner.penalty}}, least_gradients).front();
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
