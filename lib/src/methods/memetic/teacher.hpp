#pragma once

#include "data/augment.hpp"
#include "methods/memetic/training.hpp"

namespace skerry::memetic {

/// The mean of networks that each saw most of the rows. Each inner fold trains a broad network,
/// which suits many weak inputs, and a sparse one, which suits sharp rules among useless inputs.
struct Teacher {
  struct Fold {
    Rows training;
    Dataset held_out;
    Network broad;
    Network sparse;
  };

  std::vector<Ramp> ramps;
  std::vector<Fold> folds;
  /// Whichever of 0, a half and 1 does best on the rows held out, and its figures there.
  float sparse_share = 0;
  double loss = HUGE_VAL;
  double mistakes = 0;
  /// The sparse network that did best there.
  Network champion;

  Answers answers(const Dataset& data) const;
};

/// The rows must have targets, and be in random order.
Teacher train_teacher(const Dataset& data, Workshop& shop, const Rng& rng);

}  // namespace skerry::memetic
