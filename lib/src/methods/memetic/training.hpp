#pragma once

#include <atomic>
#include <mutex>

#include "methods/memetic/recipe.hpp"
#include "train/answers.hpp"

namespace skerry::memetic {

/// What the stages of one fit share. An evaluation is one gradient, on a batch or on all rows.
class Workshop {
 public:
  Workshop(const Job& job, const Recipe& constants) : recipe(constants), job_(job) {}

  /// `usual` times the root of `effort`, but at most one of so many shares of what is left of the
  /// budget. Tasks that run together take theirs beforehand, so that no timing decides them.
  std::size_t allow(double usual, std::size_t shares) const;
  void spend(std::uint64_t evaluations);
  /// False once the observer has said so. Every stage that remains then does its least.
  bool go_on();

  const Recipe& recipe;
  /// What the observer is told.
  double cost = HUGE_VAL;
  std::atomic<bool> stopped = false;

 private:
  const Job& job_;
  std::mutex lock_;
};

/// Two layers of smooth ReLUs that read all inputs. A layer of no units is left out.
Network new_network(const Dataset& data, std::size_t first, std::size_t second, bool shortcuts,
                    float gain, Rng rng);

/// Adam on batches of the rows, which must be in random order. It stops once it no longer gains on
/// the rows of `judge`, and returns to its best there. A gain is measured against the loss plus
/// `slack`, so that a loss near zero is not polished for ever.
void train_on_batches(Network& network, const Dataset& data, const Dataset& judge, double slack,
                      float decay, std::size_t steps, Workshop& shop, Rng rng);

/// L-BFGS under a penalty that removes whole inputs and neurons, with `gradients` in each round.
void train_sparsely(Network& network, const Dataset& data, std::size_t gradients, Workshop& shop);

}  // namespace skerry::memetic
