// The losses of one vector of rows. Each function replaces the outputs with the loss's derivatives
// with respect to them, which backpropagation calls their errors.

#include <hwy/contrib/math/math-inl.h>

#include "kernel/gradient/layers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE::layers {

/// exp(x) for x <= 0. The floor keeps later products clear of slow subnormal numbers.
HWY_INLINE Vector floored_exp(Vector x) {
  return hn::Exp(tag, hn::Max(x, hn::Set(tag, -30)));
}

/// Replaces a lone output by `scale` x (probability - target), and returns the cross-entropy.
HWY_INLINE Vector logistic_errors(float* output, Vector label, Vector scale) {
  const Vector one = hn::Set(tag, 1);
  const Vector sign = one - label - label;
  const Vector wrong_log_odds = sign * hn::Load(tag, output);
  const Vector lesser_odds = floored_exp(hn::Neg(hn::Abs(wrong_log_odds)));
  const Vector miss =
      hn::IfThenElse(wrong_log_odds > hn::Zero(tag), one, lesser_odds) / (one + lesser_odds);
  hn::Store(scale * sign * miss, tag, output);
  return hn::Log(tag, one + lesser_odds) + hn::Max(wrong_log_odds, hn::Zero(tag));
}

/// The same for one output per class.
HWY_INLINE Vector softmax_errors(float* outputs, std::size_t count, Vector label, Vector scale) {
  const Vector one = hn::Set(tag, 1);
  Vector largest = hn::Load(tag, outputs);
  for (std::size_t at = 1; at < count; ++at) {
    largest = hn::Max(largest, hn::Load(tag, outputs + at * strip));
  }
  Vector sum = hn::Zero(tag);
  Vector own = hn::Zero(tag);
  Vector index = hn::Zero(tag);
  for (std::size_t at = 0; at < count; ++at, index += one) {
    const Vector behind = hn::Load(tag, outputs + at * strip) - largest;
    const Vector share = floored_exp(behind);
    own = hn::IfThenElse(label == index, behind, own);
    sum += share;
    hn::Store(share, tag, outputs + at * strip);
  }
  const Vector factor = scale / sum;
  index = hn::Zero(tag);
  for (std::size_t at = 0; at < count; ++at, index += one) {
    const Vector target = hn::IfThenElseZero(label == index, scale);
    hn::Store(hn::MulSub(hn::Load(tag, outputs + at * strip), factor, target), tag,
              outputs + at * strip);
  }
  return hn::Log(tag, sum) - own;
}

HWY_INLINE Vector cross_entropy_errors(float* outputs, std::size_t count, Vector label,
                                       Vector scale) {
  return count == 1 ? logistic_errors(outputs, label, scale)
                    : softmax_errors(outputs, count, label, scale);
}

/// The same for the squared error of one output. It adds the loss to `sum`.
HWY_INLINE void squared_errors(float* output, Vector target, Vector scale, float* sum) {
  const Vector miss = hn::Load(tag, output) - target;
  const Vector weighted = miss * scale;
  hn::Store(weighted + weighted, tag, output);
  hn::Store(hn::MulAdd(weighted, miss, hn::Load(tag, sum)), tag, sum);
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
