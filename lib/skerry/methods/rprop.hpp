#pragma once

#include "skerry/methods/descent.hpp"

namespace skerry {

/// RPROP (Riedmiller and Braun 1993) as PROBEN1 ran it for its baselines.
Method rprop();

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
