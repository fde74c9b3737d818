// One network that learns the teacher's answers, and is then pruned step by step.

#pragma once

#include "methods/memetic/teacher.hpp"
#include "net/wiring.hpp"

namespace skerry::memetic {

/// The hard budgets.
struct Limits {
  std::size_t weights = SIZE_MAX;
  std::size_t columns = SIZE_MAX;
  std::size_t hidden = SIZE_MAX;
};

/// Two hidden layers with shortcuts. If the sparse teachers count, it also inherits the neurons of
/// their champion, which hold what a fresh start might not find again.
Network new_student(const Teacher& teacher, const Dataset& data, std::size_t most_hidden,
                    const Recipe& recipe, Rng rng);

/// Cuts the network down to the limits, and trains what is left.
void prune_and_train(Wiring& wiring, const Dataset& data, Limits limits, float ridge,
                     Workshop& shop);

/// The networks within the limits on the way from the student down to a constant, smallest first.
std::vector<Wiring> prune_stepwise(Network student, const Dataset& lessons, Limits limits,
                                   float ridge, Workshop& shop);

/// What one size is judged by.
struct Standing {
  std::size_t weights = 0;
  /// From the teacher's answers. It has far less noise than a loss on a few hundred labels.
  double distance = 0;
  /// For rows in time order, from the labels of each stretch of time.
  std::vector<double> stretch_losses;
};

/// Of rising sizes, the one with the lowest distance plus `price` for each doubling of its weights.
std::size_t choose_size(std::span<const Standing> sizes, const Dataset& data, double teacher_loss,
                        double price, const Recipe& recipe);

}  // namespace skerry::memetic
