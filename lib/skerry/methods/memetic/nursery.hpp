#pragma once

// Where individuals are trained and judged, by cross-validation inside the training rows.

#include <atomic>
#include <mutex>

#include "skerry/methods/memetic/learning.hpp"
#include "skerry/methods/memetic/plan.hpp"

namespace skerry::memetic {

/// One line of descent, followed separately in each inner fold. No network learns anything, not
/// even which inputs to drop, from the rows that judge it.
struct Individual {
  Penalty penalty;
  std::vector<Perceptron> nets;
  /// The mutations in its line that did not make it smaller.
  std::size_t bets = 0;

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

class Nursery {
 public:
  Nursery(const Job& job, const Plan& plan);

  /// Trains and judges the brood, in parallel over individuals and folds.
  void raise(std::span<Individual> brood, std::size_t evaluations);

  /// Trains networks on all of the job's rows, and returns their penalised costs.
  std::vector<double> refit(std::span<Perceptron> nets, Penalty penalty, std::size_t evaluations);

  /// Throws std::logic_error if the kernel and the reference path disagree about the network.
  void verify(const Perceptron& net) const;

  /// What the observer is told from now on.
  void announce(Progress progress) { progress_ = progress; }
  /// Asks the observer.
  bool go_on();
  bool interrupted() const { return interrupted_; }

  std::size_t folds() const { return folds_.size(); }
  std::size_t job_rows() const { return job_.training.rows(); }
  std::size_t training_rows() const;
  std::size_t held_out_rows() const;
  const Effort& effort() const { return effort_; }

 private:
  struct Fold {
    Dataset training;
    Dataset held_out;
  };
  struct Lesson {
    Perceptron* net;
    const Dataset* data;
    Penalty penalty;
  };

  std::vector<double> teach(const std::vector<Lesson>& lessons, std::size_t evaluations);
  void judge(Individual& individual);

  const Job& job_;
  const Plan& plan_;
  std::vector<Fold> folds_;
  Effort effort_;
  Progress progress_;
  std::mutex observer_lock_;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace skerry::memetic
