#pragma once

#include "skerry/methods/method.hpp"

namespace skerry {

/// Plain gradient descent on logistic units: the baseline of Wong et al.
Method backprop();

}  // namespace skerry
