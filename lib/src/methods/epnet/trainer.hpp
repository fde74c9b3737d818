#pragma once

#include <cstddef>

#include "methods/epnet/evolution.hpp"
#include "methods/epnet/learning.hpp"
#include "skerry/train/method.hpp"

namespace skerry::epnet {

/// The rows of both sets. Each class counts as much as it did in the two together.
Dataset join(const Dataset& first, const Dataset& second);

/// Makes and trains members, with a job's rows and settings. Weights learn from the training rows,
/// and members are judged on the validation rows, or on the training rows if there are none.
class Trainer {
 public:
  Trainer(const Job& job, GoOn go_on);

  /// A fully connected network of a random size, after its first training.
  Member founder(std::size_t index);

  /// They refer to this object.
  Operators operators();

  /// The member's network without its unconnected parts, trained on all rows.
  Network finish(const Member& member);

 private:
  /// Trains in stages of `epochs`, for as long as each lowers the error. The last sets the mark.
  Member train(Network network, double rate, std::size_t epochs);
  Member anneal(Member member);
  /// Measures the member's error anew, and marks whether it fell significantly.
  void judge(Member& member) const;
  /// An operator that applies `change` to a copy of the parent and, if that returns true, trains
  /// it.
  Operators::Mutation mutation(std::function<bool(Member&)> change);
  std::size_t draw_count(std::size_t least, std::size_t most);

  const Job& job_;
  const Settings& settings_;
  const Dataset& validation_;
  GoOn go_on_;
  Rng rng_;
  Backpropagation backpropagation_;
};

}  // namespace skerry::epnet
