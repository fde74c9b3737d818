#pragma once

// EPNet's two ways to change weights: backpropagation with an adaptive rate, and annealing.

#include <cstddef>
#include <functional>
#include <limits>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/data/dataset.hpp"
#include "skerry/net/network.hpp"

namespace skerry::epnet {

/// Asked before each epoch and each annealing move. False ends the training.
using GoOn = std::function<bool()>;

/// EPNet's E: 100 times the mean, over rows and outputs, of the squared error.
double error_of(const Network& network, const Dataset& data);

/// Deals the rows at random into batches of at most `batch_rows`. Few rows make smaller batches,
/// since a connection's importance needs several to compare.
std::vector<Dataset> deal_batches(const Dataset& data, std::size_t batch_rows, Rng rng);

struct RateRule {
  double least = 0;
  double most = 0;
  double step = 0;
  std::size_t check_every = 1;

  double next(double rate, bool error_fell) const;
};

/// Modified backpropagation. It holds the rows twice: whole to measure E, and in batches to learn.
struct Backpropagation {
  const Dataset& data;
  std::vector<Dataset> batches;
  RateRule rule;
  double momentum = 0;
  /// A longer step is cut to this length. The rows of a batch cannot correct each other, and
  /// together they could push an output so far into saturation that it never learns again.
  double longest_step = std::numeric_limits<double>::infinity();
  /// Sees the network after each check.
  std::function<void(const Network&)> checked = [](const Network&) {};

  /// After each batch, the weights move by `rate` times the slope of half the squared error summed
  /// over its rows. A check that finds E no lower undoes the epochs since the last check. The
  /// last epoch is always checked. Returns the rate to go on with.
  double train(Network& network, double rate, std::size_t epochs, Rng& rng,
               const GoOn& go_on) const;
};

struct Annealing {
  std::size_t temperatures = 0;
  /// At each temperature, which is half the one before.
  std::size_t moves = 0;
  double first_temperature = 0;
  /// Of the normal number that a move adds to each weight.
  double deviation = 0;

  /// Walks from the network's weights, and leaves it with those that cost least.
  void train(Network& network, const std::function<double(const Network&)>& cost, Rng& rng,
             const GoOn& go_on) const;
};

}  // namespace skerry::epnet
