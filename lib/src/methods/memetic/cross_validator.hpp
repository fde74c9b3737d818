#pragma once

// Trains and scores individuals, by cross-validation inside the training rows.

#include <atomic>
#include <mutex>

#include "methods/memetic/plan.hpp"
#include "skerry/data/splits.hpp"
#include "skerry/train/gradient.hpp"

namespace skerry::memetic {

/// One line of descent, followed separately in each inner fold. No network learns anything, not
/// even which inputs to drop, from the rows that judge it.
struct Individual {
  Penalty penalty;
  std::vector<Network> nets;
  /// The mutations in its line that did not make it smaller. Each was one more chance to fit the
  /// held-out rows by luck.
  std::size_t risky_mutations = 0;

  /// Means over the held-out rows.
  double brier = 0;
  double error = 0;
  std::vector<float> row_briers;
  /// The mean over folds of the penalised cost per training row.
  double training_cost = 0;
  /// Means over folds.
  double weights = 0;
  double inputs = 0;
  double hidden = 0;
  /// Whether every fold's network keeps the budget.
  bool allowed = false;
};

class CrossValidator {
 public:
  CrossValidator(const Job& job, const Plan& plan);

  /// Trains each fold's network, all in parallel, and scores it on the rows held out.
  void train_and_score(std::span<Individual> individuals, std::size_t evaluations);

  /// Trains the winner's networks on all rows, for about `work`, and takes the best. Then it drops
  /// inputs for as long as they fit the rows no better than noise would. It ends by checking the
  /// gradient engine against the reference path.
  Network refit(const Individual& winner, double work);

  /// What the observer is told from now on.
  void announce(Progress progress) { progress_ = progress; }
  /// Whether the search has spent less than that share of the evaluations that it may make.
  bool has_evaluations_left(double share) const;
  /// False once the observer says so, or the search has too few evaluations left to train with.
  bool go_on();
  bool interrupted() const { return interrupted_; }

  std::size_t folds() const { return folds_.size(); }
  std::size_t training_rows() const;
  /// The evaluations and the work so far.
  const GradientResult& effort() const { return effort_; }

 private:
  struct Task {
    Network* net;
    const Dataset* data;
    Penalty penalty;
  };

  bool ask_observer();
  /// Gives each task about `evaluations`, or its share of `most` if that is less. Returns their
  /// costs, which are infinite if the share is nothing.
  std::vector<double> train_all(const std::vector<Task>& tasks, std::size_t evaluations,
                                std::uint64_t most);
  void score(Individual& individual);

  const Job& job_;
  const Plan& plan_;
  std::vector<InnerFold> folds_;
  /// The part of `max-evaluations` that is not kept for the refit.
  std::uint64_t search_evaluations_;
  GradientResult effort_;
  Progress progress_;
  std::mutex observer_lock_;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace skerry::memetic
