// Highway includes this once per target, so the guard toggles.
#if defined(SKERRY_KERNEL_TANH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SKERRY_KERNEL_TANH_INL
#undef SKERRY_KERNEL_TANH_INL
#else
#define SKERRY_KERNEL_TANH_INL
#endif

#include <hwy/highway.h>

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

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
