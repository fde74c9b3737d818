#pragma once

#include <array>

#include "data/augment.hpp"
#include "methods/memetic/training.hpp"

namespace skerry::memetic {

/// The mean of networks that each saw most of the rows. Each inner fold trains three kinds: a
/// linear one, which noise cannot lead far astray; a sparse one, which suits sharp rules among
/// useless inputs; and a broad one, which suits many weak inputs.
struct Teacher {
  enum Kind { linear, sparse, broad, kinds };
  using Shares = std::array<float, kinds>;

  struct Fold {
    Rows training;
    Dataset held_out;
    std::array<Network, kinds> networks;
  };

  std::vector<Ramp> ramps;
  std::vector<Fold> folds;
  /// The kinds that count, which the rows held out choose, and their figures there.
  Shares shares{};
  double loss = HUGE_VAL;
  double mistakes = 0;
  /// The sparse network that did best there.
  Network champion;

  Answers answers(const Dataset& data) const;
};

/// The rows must have targets, and be in random order.
Teacher train_teacher(const Dataset& data, Workshop& shop, const Rng& rng);

}  // namespace skerry::memetic
