#pragma once

// The budgets of the search, which follow from the settings and the size of the data.

#include <string>
#include <vector>

#include "skerry/train/method.hpp"
#include "skerry/train/pruning.hpp"

namespace skerry::memetic {

struct Plan {
  /// The inner cross-validation cuts the sample into this many parts.
  static constexpr std::size_t parts = 5;

  /// Throws InputError if no network can keep the budget.
  explicit Plan(const Job& job);

  /// An untrained network of smooth ReLUs, or a linear one if `hidden` is 0.
  Network new_network(const std::vector<std::size_t>& reads, std::size_t hidden, Rng rng) const;

  /// Whether the network keeps `max-weights` and `max-inputs`.
  bool allows(const Network& net) const;
  /// With an output for each class, the Brier score counts each mistake twice.
  double brier_of_mistake() const { return outputs > 1 ? 2 : 1; }

  /// Dataset::columns.
  std::vector<std::size_t> columns;
  /// The inputs that vary.
  std::vector<std::size_t> inputs;
  std::size_t outputs;
  std::size_t max_weights;
  std::size_t max_columns;
  std::size_t max_hidden;
  /// The part of the method that an ablation leaves out.
  std::string without;

  /// The widest founder's hidden neurons.
  std::size_t width = 0;
  /// How many rows the search sees, and how many of the parts take a turn as held-out rows.
  std::size_t sample_rows = 0;
  std::size_t folds = 0;
  /// In the units of gradient_work. The search may always do the first amount of work, and goes on
  /// toward the second for as long as it improves.
  double least_work = 0;
  double most_work = 0;
};

}  // namespace skerry::memetic
