#pragma once

#include <span>
#include <vector>

#include "skerry/base/aligned.hpp"

namespace skerry {

/// Adam with decoupled weight decay (Loshchilov and Hutter 2019) at a constant rate. It keeps an
/// average of the latest steps, which settles as a falling rate would, but needs no end to be fixed
/// beforehand.
class Adam {
 public:
  /// Each step shrinks a weight by `rate` times its own decay.
  Adam(std::span<const float> start, std::span<const float> own_decays, float rate);

  /// Moves the weights against the gradient that was written to `gradient()`.
  void step();

  std::span<float> gradient() { return {part(gradients), size_}; }
  std::span<const float> weights() { return {part(current), size_}; }
  std::span<const float> average() { return {part(averages), size_}; }

 private:
  enum Part { current, averages, gradients, decays, means, squares, parts };
  float* part(Part which) { return memory_.data() + which * padded(size_); }

  std::size_t size_;
  float rate_;
  AlignedVector<float> memory_;
  float steps_ = 0;
  /// How much of each moment is still its starting zero.
  float mean_bias_ = 1;
  float square_bias_ = 1;
};

}  // namespace skerry
