#include "skerry/methods/memetic/nursery.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "skerry/base/parallel.hpp"
#include "skerry/data/splits.hpp"
#include "skerry/net/reference.hpp"

namespace skerry::memetic {
namespace {

/// About a millisecond.
constexpr double work_between_questions = 1e8;

Dataset subset(const Dataset& data, const Rows& rows) {
  Dataset result{.columns = data.columns, .class_weights = data.class_weights};
  result.values.reserve(rows.size() * data.inputs());
  for (std::size_t input = 0; input < data.inputs(); ++input) {
    const std::span<const float> values = data.input(input);
    for (const auto row : rows) result.values.push_back(values[row]);
  }
  for (const auto row : rows) result.labels.push_back(data.labels[row]);
  return result;
}

}  // namespace

Nursery::Nursery(const Job& job, const Plan& plan) : job_(job), plan_(plan) {
  const Dataset& data = job.training;
  Rows sample = all_rows(data.rows());
  if (plan.sample_rows < data.rows()) {
    const double left_out =
        1 - static_cast<double>(plan.sample_rows) / static_cast<double>(data.rows());
    take_stratified(sample, data.labels, left_out, job.rng.fork("sample"));
  }
  std::vector<Label> labels;
  for (const auto row : sample) labels.push_back(data.labels[row]);
  const auto part_of_sample = [&](Rows rows) {
    for (auto& row : rows) row = sample[row];
    return subset(data, rows);
  };
  const RowGroups groups = data.groups.subset(sample);
  for (const Rows& held_out : draw_folds(labels, groups, Plan::parts, job.rng.fork("folds"))) {
    if (folds_.size() == plan.folds || held_out.empty()) break;
    folds_.push_back(
        {part_of_sample(other_rows(held_out, sample.size())), part_of_sample(held_out)});
  }
}

std::size_t Nursery::training_rows() const {
  return std::max<std::size_t>(1, folds_.front().training.rows());
}

std::size_t Nursery::held_out_rows() const {
  std::size_t rows = 0;
  for (const Fold& fold : folds_) rows += fold.held_out.rows();
  return rows;
}

bool Nursery::go_on() {
  const std::scoped_lock lock(observer_lock_);
  if (!interrupted_ && !job_.observer(progress_)) interrupted_ = true;
  return !interrupted_;
}

std::vector<double> Nursery::teach(const std::vector<Lesson>& lessons, std::size_t evaluations) {
  std::vector<double> costs(lessons.size());
  std::vector<Effort> efforts(lessons.size());
  // With many rows the kernel shares out the rows instead.
  const std::size_t threads = lessons.front().data->rows() < 16000 ? available_threads() : 1;
  parallel_for(lessons.size(), threads, [&](std::size_t at, std::size_t) {
    const auto& [net, data, penalty] = lessons[at];
    double unasked = 0;
    costs[at] = learn(*net, *data, penalty, evaluations, efforts[at], [&](double work) {
      unasked += work;
      if (unasked < work_between_questions) return !interrupted_;
      unasked = 0;
      return go_on();
    });
  });
  for (const Effort& effort : efforts) {
    effort_.evaluations += effort.evaluations;
    effort_.work += effort.work;
  }
  return costs;
}

void Nursery::judge(Individual& individual) {
  individual = {individual.penalty, std::move(individual.nets), individual.bets};
  individual.allowed = true;
  for (std::size_t fold = 0; fold < folds(); ++fold) {
    const Perceptron& net = individual.nets[fold];
    const RowScores scores = score_rows(net, folds_[fold].held_out);
    effort_.work += gradient_work(net, scores.brier.size());
    individual.row_briers.insert(individual.row_briers.end(), scores.brier.begin(),
                                 scores.brier.end());
    individual.brier += std::accumulate(scores.brier.begin(), scores.brier.end(), 0.0);
    individual.error += std::accumulate(scores.wrong.begin(), scores.wrong.end(), 0.0);
    individual.weights += static_cast<double>(net.weights.size());
    individual.inputs += static_cast<double>(net.inputs.size());
    individual.hidden += static_cast<double>(net.hidden);
    individual.allowed = individual.allowed && plan_.allows(net);
  }
  for (double* sum : {&individual.brier, &individual.error}) {
    *sum /= static_cast<double>(held_out_rows());
  }
  for (double* sum : {&individual.weights, &individual.inputs, &individual.hidden}) {
    *sum /= static_cast<double>(folds());
  }
}

void Nursery::raise(std::span<Individual> brood, std::size_t evaluations) {
  std::vector<Lesson> lessons;
  for (Individual& individual : brood) {
    for (std::size_t fold = 0; fold < folds(); ++fold) {
      lessons.push_back({&individual.nets[fold], &folds_[fold].training, individual.penalty});
    }
  }
  const std::vector<double> costs = teach(lessons, evaluations);
  for (Individual& individual : brood) judge(individual);
  for (std::size_t at = 0; at < lessons.size(); ++at) {
    brood[at / folds()].training_cost += costs[at] / static_cast<double>(folds() * training_rows());
  }
}

std::vector<double> Nursery::refit(std::span<Perceptron> nets, Penalty penalty,
                                   std::size_t evaluations) {
  std::vector<Lesson> lessons;
  for (Perceptron& net : nets) lessons.push_back({&net, &job_.training, penalty});
  return teach(lessons, evaluations);
}

void Nursery::verify(const Perceptron& net) const {
  const Dataset& data = folds_.front().held_out;
  const std::vector<float> briers = score_rows(net, data).brier;
  const double brier =
      std::accumulate(briers.begin(), briers.end(), 0.0) / static_cast<double>(data.rows());
  const Assessment reference = assess(to_network(net), data, 0.1);
  if (!(std::abs(brier - reference.squared_error) <= 1e-3 + reference.boundary_share)) {
    throw std::logic_error("the gradient kernel disagrees with the reference path");
  }
}

}  // namespace skerry::memetic
