#pragma once

#include "skerry/net/reference.hpp"

namespace skerry {

// The reference path's squared error and its gradient, in float on SIMD. They serve any layers and
// shortcuts, with an output per class and linear, logistic or softsign units. The bits depend
// neither on the threads nor on which target with FMA runs.

double kernel_squared_error(const Network& network, const Dataset& data);
Gradient kernel_gradient(const Network& network, const Dataset& data);

}  // namespace skerry
