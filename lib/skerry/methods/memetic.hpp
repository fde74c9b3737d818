#pragma once

#include "skerry/methods/method.hpp"

namespace skerry {

/// Evolves a network's inputs, width and penalties, and trains its weights by gradient.
Method memetic_method();

}  // namespace skerry
