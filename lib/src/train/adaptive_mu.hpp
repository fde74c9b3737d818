#pragma once

#include <limits>

namespace skerry {

/// Chooses the strength of a penalty, mu times beta, from one validation check to the next.
///
/// The training error is good enough at the level that it had when the validation cost last fell.
/// Any further fall has not carried over to other rows, and mu moves so that the penalty cancels
/// it. That bounds the penalty: one that spoils the fit raises the error again, and is cut.
class AdaptiveMu {
 public:
  /// The next mu. `training_cost` is the best network's, and includes `mu` times its `beta`.
  /// `gained` says that its validation cost set a new low.
  double next(double mu, double beta, double training_cost, bool gained);

 private:
  double good_enough_ = std::numeric_limits<double>::infinity();
};

}  // namespace skerry
