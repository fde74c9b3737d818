// The activations on SIMD vectors, for both kernels. Like every -inl header it has no include
// guard, since Highway includes it once for each target.

#include <hwy/highway.h>

#include "skerry/net/network.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// tanh to within 2e-6: a minimax fit x P(x^2) / Q(x^2) of cubics, which meets 1 at the clamp. It
/// uses true division, because approximate reciprocals differ between CPUs.
template <class D, class V>
HWY_INLINE V fast_tanh(D d, V x) {
  // Clamping the bit patterns keeps the multiply pipes free, and turns NaN into a limit.
  const hn::RebindToSigned<D> di;
  const hn::RebindToUnsigned<D> du;
  x = hn::BitCast(d, hn::Min(hn::BitCast(di, x), hn::BitCast(di, hn::Set(d, 7.25F))));
  x = hn::BitCast(d, hn::Min(hn::BitCast(du, x), hn::BitCast(du, hn::Set(d, -7.25F))));
  const V square = hn::Mul(x, x);
  V p = hn::MulAdd(square, hn::Set(d, 0.02723872134F), hn::Set(d, 16.15593597F));
  p = hn::MulAdd(p, square, hn::Set(d, 882.3129183F));
  p = hn::MulAdd(p, square, hn::Set(d, 7192.234111F));
  V q = hn::Add(square, hn::Set(d, 150.5222790F));
  q = hn::MulAdd(q, square, hn::Set(d, 3279.601226F));
  q = hn::MulAdd(q, square, hn::Set(d, 7192.274695F));
  return hn::Div(hn::Mul(x, p), q);
}

/// Replaces a sum with its activation, and returns the activation's derivative there.
template <Activation Kind, class D, class V>
HWY_INLINE V activate_vector(D d, V& x) {
  const V half = hn::Set(d, 0.5F);
  const V one = hn::Set(d, 1);
  V slope = one;
  if constexpr (Kind == Activation::tanh) {
    x = fast_tanh(d, x);
    slope = hn::NegMulAdd(x, x, one);
  } else if constexpr (Kind == Activation::logistic) {
    x = hn::MulAdd(fast_tanh(d, x * half), half, half);
    slope = x * (one - hn::Abs(x));
  } else if constexpr (Kind == Activation::softsign) {
    x = x / (hn::Abs(x) + one);
    slope = (one - hn::Abs(x)) * (one - hn::Abs(x));
  } else if constexpr (Kind == Activation::smooth_relu) {
    slope = hn::Min(hn::Max(hn::MulAdd(x, half, half), hn::Zero(d)), one);
    x = hn::Max(slope * slope, x);
  }
  return slope;
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
