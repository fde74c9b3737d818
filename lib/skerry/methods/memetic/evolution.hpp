#pragma once

// The stages of the search. Each raises individuals and admits them to one population.

#include "skerry/methods/memetic/population.hpp"

namespace skerry::memetic {

class Evolution {
 public:
  Evolution(const Job& job, const Plan& plan);

  /// Trains a new line of descent from scratch.
  const Member& found(std::size_t hidden, Penalty penalty);

  /// Prunes step by step, each time by inputs or by neurons as does better, down to one of each.
  void sweep(const Member& start);

  /// Breeds from members that pass the filter until `share` of the work is done.
  void breed(double share, const Population::Filter& filter);

  /// The control for breeding: founds lines with random widths and penalties, and sweeps each.
  void restart();

  /// Trains the champion's networks on all rows, and returns the one that fits them best.
  Trained finish();

  Population& population() { return population_; }
  bool going() { return nursery_.go_on(); }
  std::size_t training_rows() const { return nursery_.training_rows(); }

 private:
  const Member& found(const std::vector<std::size_t>& inputs, std::size_t hidden, Penalty penalty);
  const Member& admit(Individual individual, const Member* parent, std::optional<Mutation> made_by);
  double work_limit() const;
  bool has_work_left(double share);

  const Job& job_;
  const Plan& plan_;
  Nursery nursery_;
  Population population_;
  Trace trace_;
  /// The least cost at the last gain that mattered, and the work done by then.
  double record_ = 0;
  double work_at_record_ = 0;
};

}  // namespace skerry::memetic
