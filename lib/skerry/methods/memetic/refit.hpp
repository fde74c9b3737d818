#pragma once

#include "skerry/methods/memetic/nursery.hpp"

namespace skerry::memetic {

/// Trains the winner's networks on all rows, for about `work`, and takes the best. Then it drops
/// inputs for as long as they fit the rows no better than noise would.
Perceptron refit(const Individual& winner, Nursery& nursery, double work);

}  // namespace skerry::memetic
