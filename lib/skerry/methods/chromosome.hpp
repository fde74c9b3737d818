#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "skerry/base/aligned.hpp"
#include "skerry/kernel/evaluator.hpp"

namespace skerry {

/// Wong et al.'s chromosome: the weights of a logistic network as Shape lays them out, then, if it
/// has switches, a gene for each input and one for each neuron.
struct Chromosome {
  Shape shape;
  bool switches = false;

  std::size_t genes() const {
    return shape.weights() + (switches ? shape.inputs + shape.hidden : 0);
  }
};

/// The part of a chromosome that is switched on. Reusing one avoids allocation.
class Expressed {
 public:
  /// Eq. 8: a positive gene is on. If all inputs, or all neurons, are off, the largest stays on.
  void read(const Chromosome& chromosome, std::span<const float> genes);

  std::size_t inputs() const { return inputs_.size(); }
  std::size_t neurons() const { return neurons_.size(); }

  /// The same network in tanh units, to be scored against targets of -1 and 1. Its outputs and
  /// targets are twice as far apart, so its squared error is four times the logistic network's.
  Candidate candidate() const { return {tanh_weights_.data(), neurons_.size(), inputs_}; }

  /// The logistic network, without what is switched off. `genes` are those that were read.
  Network network(const Chromosome& chromosome, std::span<const float> genes) const;

 private:
  std::vector<std::uint32_t> inputs_;
  std::vector<std::uint32_t> neurons_;
  AlignedVector<float> tanh_weights_;
};

}  // namespace skerry
