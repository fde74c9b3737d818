#pragma once

// What backprop and rprop share: full-batch epochs on the squared error.

#include <functional>
#include <span>
#include <vector>

#include "skerry/methods/method.hpp"
#include "skerry/net/reference.hpp"

namespace skerry {

/// `hidden`, then an output per class, with weights uniform within `start-range` of zero. Throws
/// InputError if it would be too large.
Network starting_network(const Job& job, std::vector<Layer> hidden, Activation outputs,
                         bool shortcuts = false);

/// Squared errors at one check. The training rows stand in if there are no validation rows.
struct DescentCheck {
  /// Of each epoch since the last check.
  std::span<const double> training;
  double validation = 0;
  double best_validation = 0;
};

struct DescentRule {
  /// One epoch's change of the weights.
  std::function<void(Network&, const Gradient&)> step;
  std::size_t check_every = 1;
  std::function<bool(const DescentCheck&)> stops = [](const DescentCheck&) { return false; };
};

/// Runs up to `max-epochs`, and returns the network that was best at a check.
Trained descend(const Job& job, Network network, const DescentRule& rule);

}  // namespace skerry
