#pragma once

// What backprop, rprop and tabu-annealing share: epochs of descent on the squared error.

#include <functional>
#include <span>
#include <vector>

#include "skerry/train/method.hpp"

namespace skerry {

/// `hidden`, then an output per class, with weights uniform within `start-range` of zero. Throws
/// InputError if it would be too large.
Network starting_network(const Job& job, std::vector<Layer> hidden, Activation outputs,
                         bool shortcuts = false);

/// The network with each layer scaled down, if need be, until no weight is over `range` in size.
Network shrunk(Network network, double range);

/// Squared errors at one check. The training rows stand in if there are no validation rows.
struct DescentCheck {
  /// Of each epoch since the last check; with batches, of this one alone.
  std::span<const double> training;
  double validation = 0;
  double best_validation = 0;
};

struct DescentRule {
  /// Replaces the slope of the mean loss along each weight with that weight's change in this step.
  std::function<void(std::span<double>)> step;
  std::size_t check_every = 1;
  std::function<bool(const DescentCheck&)> stops = [](const DescentCheck&) { return false; };
  /// If not 0, an epoch takes a step for each batch of this many rows, on that batch's part of the
  /// slope.
  std::size_t batch_rows = 0;
};

/// Runs up to `max-epochs` or the end of the budget, which must have an evaluation left. Returns
/// the network that was best at a check.
Trained descend(const Job& job, Network network, const DescentRule& rule);

/// A DescentRule's step: `rate` times the slope downhill, plus `momentum` times the last step.
struct MomentumStep {
  double rate = 0;
  double momentum = 0;
  std::vector<double> last;

  void operator()(std::span<double> slopes);
};

/// RPROP's memory of one weight.
struct ResilientStep {
  double size = 0;
  /// The last slope and move; a slope of 0 skips the next adaptation.
  double slope = 0;
  double move = 0;

  /// The move for this epoch's slope. A change of sign shrinks the step and undoes the last move.
  double next(double new_slope, double grow, double shrink, double largest);
};

/// PROBEN1's two measures: in percent, and in parts per thousand.
double generalisation_loss(const DescentCheck& check);
double training_progress(const DescentCheck& check);

}  // namespace skerry
