// The losses of one vector of rows. Each function replaces the outputs with the loss's derivatives
// with respect to them, which backpropagation calls their errors.

#include <hwy/contrib/math/math-inl.h>

#include "kernel/gradient/layers-inl.hpp"
#include "skerry/kernel/gradient.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE::layers {

/// exp(x) for x <= 0. The floor keeps later products clear of slow subnormal numbers.
HWY_INLINE Vector floored_exp(Vector x) {
  return hn::Exp(tag, hn::Max(x, hn::Set(tag, -30)));
}

/// Replaces a lone output by `scale` x (probability - target), and returns the cross-entropy.
HWY_INLINE Vector logistic_errors(float* output, Vector target, Vector scale) {
  const Vector one = hn::Set(tag, 1);
  const Vector log_odds = hn::Load(tag, output);
  const Vector lesser_odds = floored_exp(hn::Neg(hn::Abs(log_odds)));
  // Working from the nearer of 0 and 1 keeps the small errors of confident rows exact.
  const Vector doubt = hn::CopySignToAbs(lesser_odds / (one + lesser_odds), log_odds);
  const Vector miss = hn::IfThenElseZero(hn::CopySignToAbs(one, log_odds) == one, one) - target;
  hn::Store(scale * (miss - doubt), tag, output);
  return hn::MulAdd(miss, log_odds, hn::Log(tag, one + lesser_odds));
}

/// The same for one output per class, with a strip of targets for each.
HWY_INLINE Vector softmax_errors(float* outputs, std::size_t count, const float* targets,
                                 Vector scale) {
  Vector largest = hn::Load(tag, outputs);
  for (std::size_t at = 1; at < count; ++at) {
    largest = hn::Max(largest, hn::Load(tag, outputs + at * strip));
  }
  Vector sum = hn::Zero(tag);
  Vector own = hn::Zero(tag);
  for (std::size_t at = 0; at < count * strip; at += strip) {
    const Vector behind = hn::Load(tag, outputs + at) - largest;
    const Vector share = floored_exp(behind);
    own = hn::MulAdd(hn::Load(tag, targets + at), behind, own);
    sum += share;
    hn::Store(share, tag, outputs + at);
  }
  const Vector factor = scale / sum;
  for (std::size_t at = 0; at < count * strip; at += strip) {
    const Vector target = hn::Load(tag, targets + at) * scale;
    hn::Store(hn::MulSub(hn::Load(tag, outputs + at), factor, target), tag, outputs + at);
  }
  return hn::Log(tag, sum) - own;
}

HWY_INLINE Vector cross_entropy_errors(float* outputs, std::size_t count, const float* targets,
                                       Vector scale) {
  return count == 1 ? logistic_errors(outputs, hn::Load(tag, targets), scale)
                    : softmax_errors(outputs, count, targets, scale);
}

/// The same for the squared error of one output. It adds the loss to `sum`.
HWY_INLINE void squared_errors(float* output, Vector target, Vector scale, float* sum) {
  const Vector miss = hn::Load(tag, output) - target;
  const Vector weighted = miss * scale;
  hn::Store(weighted + weighted, tag, output);
  hn::Store(hn::MulAdd(weighted, miss, hn::Load(tag, sum)), tag, sum);
}

/// Adds a block's loss to 16 partial sums, and replaces the outputs with their errors.
inline void add_loss(Loss loss, const Targets& targets, std::size_t rows, float* outputs,
                     float* sums) {
  if (loss == Loss::cross_entropy) {
    for (std::size_t row = 0; row < rows; row += lanes) {
      const Vector weight = hn::Load(tag, targets.weights() + row);
      const Vector own =
          cross_entropy_errors(outputs + row, targets.outputs, targets.wanted() + row, weight);
      float* const sum = sums + row % logical_lanes;
      hn::Store(hn::MulAdd(weight, own, hn::Load(tag, sum)), tag, sum);
    }
    return;
  }
  for (std::size_t first = 0; first < targets.outputs * strip; first += strip) {
    for (std::size_t row = 0; row < rows; row += lanes) {
      squared_errors(outputs + first + row, hn::Load(tag, targets.wanted() + first + row),
                     hn::Load(tag, targets.weights() + row), sums + row % logical_lanes);
    }
  }
}

/// Replaces a classifier's outputs with probabilities, which are its errors against targets of 0.
inline void to_probabilities(const Targets& targets, std::size_t rows, float* outputs) {
  std::fill(targets.wanted(), targets.end(), 0.0F);
  for (std::size_t row = 0; row < rows; row += lanes) {
    cross_entropy_errors(outputs + row, targets.outputs, targets.wanted(), hn::Set(tag, 1));
  }
}

/// Writes a block's answers into those of all rows, which lie output by output.
inline void store_answers(const Dataset& data, const Targets& targets, std::size_t first,
                          std::size_t count, float* outputs, float* answers) {
  if (!data.is_regression()) to_probabilities(targets, count, outputs);
  for (std::size_t output = 0; output < targets.outputs; ++output) {
    std::copy_n(outputs + output * strip, count, answers + output * data.rows() + first);
  }
}

/// The class that the outputs choose, by Network's rule.
HWY_INLINE Vector chosen_class(const float* outputs, std::size_t count) {
  Vector largest = hn::Load(tag, outputs);
  if (count == 1) return hn::IfThenElseZero(largest > hn::Zero(tag), hn::Set(tag, 1));
  Vector chosen = hn::Zero(tag);
  for (std::size_t at = 1; at < count; ++at) {
    const Vector output = hn::Load(tag, outputs + at * strip);
    chosen = hn::IfThenElse(output > largest, hn::Set(tag, static_cast<float>(at)), chosen);
    largest = hn::Max(largest, output);
  }
  return chosen;
}

}  // namespace skerry::HWY_NAMESPACE::layers
HWY_AFTER_NAMESPACE();
