#pragma once

#include <vector>

#include "skerry/net/network.hpp"

namespace skerry {

/// A weight that is not pruned.
struct Link {
  /// Counts the network's inputs, and then its hidden neurons.
  std::size_t source = 0;
  double weight = 0;
};

/// A hidden neuron or an output, without its pruned weights.
struct Neuron {
  /// 0 if it is pruned.
  double bias = 0;
  /// In the order of their sources.
  std::vector<Link> links;
};

std::vector<Neuron> neurons_of(const Network& network, std::size_t layer);

}  // namespace skerry
