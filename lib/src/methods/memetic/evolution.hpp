#pragma once

// The stages of the search. Each trains new individuals and adds them to one population.

#include "methods/memetic/population.hpp"

namespace skerry::memetic {

class Evolution {
 public:
  Evolution(const Job& job, const Plan& plan);

  /// Trains a new line of descent from scratch.
  const Member& found(std::size_t hidden, Penalty penalty);

  /// Prunes step by step, each time by inputs or by neurons as does better, down to one of each.
  void sweep(const Member& start);

  /// Doubles the hidden layer for as long as that pays.
  void grow(const Member& start);

  /// Mutates promising members that pass the filter, until `share` of the work is done.
  void breed(double share, const Population::Filter& filter);

  /// The control for breeding: founds lines with random widths and penalties, and sweeps each.
  void restart();

  /// Trains the champion's networks on all rows, and returns the one that fits them best.
  Trained finish();

  Population& population() { return population_; }
  /// False once it is interrupted, or the champion is all but perfect.
  bool can_improve();
  /// Whether nothing has done much better than a constant, with work to spare.
  bool is_stuck();
  std::size_t training_rows() const { return validator_.training_rows(); }

 private:
  const Member& admit(Individual individual);
  const Member& make_child(const Member& parent, Mutation mutation);
  double work_limit() const;
  bool has_work_left(double share);

  const Job& job_;
  const Plan& plan_;
  CrossValidator validator_;
  Population population_;
  Trace trace_;
  double constant_brier_ = 0;
  /// The least cost at the last gain that mattered, and the work done by then.
  double record_ = 0;
  double work_at_record_ = 0;
};

}  // namespace skerry::memetic
