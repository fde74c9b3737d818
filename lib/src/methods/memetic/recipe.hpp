#pragma once

#include "skerry/train/method.hpp"

namespace skerry::memetic {

/// The method's constants. Losses are in the points of `loss_of`.
struct Recipe {
  /// A table of more rows is sampled, down to the geometric mean of the two. More rows seldom
  /// change which weights are kept, and those are then trained on all rows.
  double sample_rows = 15000;
  /// Three and five folds were worse. The more rows there are, the fewer take a turn.
  std::size_t folds = 8;

  /// Ramps let a broad teacher bend as sharply as a tree. A wide table would pay most for them and
  /// gain least, so their total is capped.
  std::size_t ramps_each = 8;
  std::size_t ramps_in_all = 100;
  /// Of a broad teacher's two layers. Wider ones took longer and were no better.
  std::size_t width = 16;
  /// Starting weights this much larger than usual put the neurons' bends inside the data at once.
  float gain = 4;
  /// Adam's rate, over the root of a unit's weights, since their steps add up.
  float rate = 0.18F;
  /// It steadies a broad teacher. A student needs none, since its targets have little noise.
  float decay = 0.05F;

  /// The steps to the first check, and their growth to each next one. Training ends at two checks
  /// in a row that gain less than this share of the loss.
  double first_check = 16;
  double check_growth = 1.35;
  double least_gain = 0.005;
  /// The least steps, times a unit's weights. Narrow problems such as parity gain nothing at first.
  double least_work = 8000;
  /// Above this share of a constant's loss, a network is stuck and gets that many times as long.
  double stuck = 0.9;
  double patience = 3;
  /// Of at least `lessons` rows. Only clean data trains this long.
  double most_epochs = 70;

  /// A sparse teacher starts with more neurons than it keeps, so that some find the right inputs.
  std::size_t sparse_width = 12;
  /// Times the root of a constant's summed loss, which is how hard noise pulls on a useless input.
  double sparsity = 0.22;
  /// Each round shrinks the penalty's knee. A soft one finds hidden interactions, and a hard one
  /// then removes the inputs that only fit single rows.
  std::size_t rounds = 4;
  float knee_step = 0.3F;
  double round_gradients = 60;

  /// Mixtures show the student what the teachers say between the rows. They fill the rows up to
  /// this many, and add at least a half.
  std::size_t lessons = 3200;
  double reach = 0.55;
  /// On a real row, the label has this share in the target. It restores what averaging blurs.
  float label_share = 0.35F;
  /// The student has `width` neurons, and as many more as about this many weights allow.
  std::size_t student_weights = 700;
  double second_layer = 0.33;
  bool shortcuts = true;
  /// Times the root of the teachers' loss, so that clean data gets sharp boundaries.
  double ridge = 0.06;

  /// A step of pruning keeps this share of the weights, less 1 for every `large` of them, and at
  /// least half. A large network has many that do nothing.
  double kept = 0.8;
  double large = 3300;
  /// The surgeon's work grows with the weights in a block, and with the rows that probe a student.
  std::size_t block = 64;
  std::size_t probe_rows = 1024;
  /// The most gradients after a step, times the root of the weights, and the gain that is worth
  /// one.
  double step_work = 1600;
  double tolerance = 4e-4;
  /// The loss at which `size-price` holds in full. Where even a constant loses less, as with a rare
  /// class, the price falls in proportion. A regression's loss is rescaled to this.
  double usual_loss = 18;
};

/// The method under that name and with those constants. An ablation changes one.
Method method_from(std::string name, const Recipe& recipe);

}  // namespace skerry::memetic
