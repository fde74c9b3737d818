#pragma once

// How a network's encoded inputs become readings and look-ups.

#include <algorithm>
#include <cfloat>
#include <map>

#include "model/operations.hpp"

namespace skerry {

struct Affine {
  double slope = 1;
  double intercept = 0;

  double operator()(double x) const { return slope * x + intercept; }
};

/// How the operations hold one of the network's inputs or neurons. Its value is the line's of
/// another value, or of the share that a look-up's key has.
struct HeldValue {
  Affine line;
  std::size_t place = 0;
  std::map<int, double> shares;
};

inline float nearest_float(double x) {
  return static_cast<float>(std::clamp<double>(x, -FLT_MAX, FLT_MAX));
}

/// Whether the numbers lie so near zero that few digits cancel if they are taken as they are.
bool needs_no_centre(const EncodedInput& input);

/// Returns the network's input as a function of the reading's value.
Affine make_reading(const EncodedInput& input, bool centred, Reading& reading);

/// For a category, a code, or the mark of a missing number.
void hold_in_lookup(const Model& model, const EncodedInput& input, Lookup& lookup, HeldValue& held);

}  // namespace skerry
