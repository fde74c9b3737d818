#pragma once

#include "skerry/methods/preparation.hpp"
#include "skerry/train/method.hpp"

namespace skerry {

/// What `fit` and a study's runs have in common: a method trained on one split.
struct TrainingRun {
  Prepared prepared;
  Trained trained;
  /// The training and validation rows, and how many of them each class has.
  Rows untested;
  std::vector<std::size_t> class_rows;
  /// Of preparing the rows and training.
  double seconds = 0;
  /// Empty if the method gave its budget no cost.
  std::vector<Milestone> milestones;
};

struct TrainingHooks {
  Observer observer = [](const Progress&) { return true; };
  /// Called once the table's values have been read for the last time.
  std::function<void()> after_preparing = [] {};
};

/// Throws InputError if the method, or one of its settings, does not suit the table's kind of
/// target. It reads no rows, so a study can call it before any run starts.
void check_task(const Table& table, const Method& method, const Settings& settings);

/// Prepares the rows that are not tested, trains on them, and checks that the network fits them.
TrainingRun prepare_and_train(const Table& table, const Split& split, const Method& method,
                              const Settings& settings, Rng validation_rng, Rng method_rng,
                              const TrainingHooks& hooks = {});

}  // namespace skerry
