#pragma once

// How a method that trains outside a Problem gives the budget its training cost.

#include "skerry/train/method.hpp"

namespace skerry {

/// Measures the network's cost on the training rows, as Budget defines it, and gives it to the
/// job's budget. That counts as no evaluation, since the search never learns the answer.
void record_cost(const Job& job, const Network& network);

}  // namespace skerry
