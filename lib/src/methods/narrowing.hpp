#pragma once

// How a migrant loses neurons on its way to a narrower island.

#include <span>

#include "skerry/data/dataset.hpp"

namespace skerry {

/// Drops from each hidden layer of a tanh network the neurons that move its outputs least over the
/// rows. The biases of the next layer take up each dropped neuron's mean.
class Narrowing {
 public:
  /// It keeps an evenly spaced sample of the rows.
  Narrowing(const Dataset& training, std::size_t hidden_layers);

  /// Both lie as Architecture says, and their lengths tell their widths. The neurons that stay keep
  /// their order, and of two that are equally weak the later one goes.
  void operator()(std::span<const float> genes, std::span<float> shorter) const;

 private:
  Dataset rows_;
  std::size_t hidden_layers_;
};

}  // namespace skerry
