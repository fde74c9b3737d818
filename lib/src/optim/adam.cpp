#include "optim/adam.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "optim/adam.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// The moments' memories. The second is shorter than is usual, since a run has few steps.
constexpr float beta1 = 0.9F;
constexpr float beta2 = 0.95F;

/// `memory` holds Adam's parts in their order, `size` floats each.
void move_weights(float* memory, std::size_t size, float rate, float newest_share) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr hn::CappedTag<float, 16> tag;
  const auto all = [&](float value) HWY_ATTR { return hn::Set(tag, value); };
  for (float* at = memory; at < memory + size; at += hn::Lanes(tag)) {
    const auto load = [&](std::size_t part) HWY_ATTR { return hn::Load(tag, at + part * size); };
    // The floor keeps the moments of an idle weight clear of slow subnormal numbers.
    const auto slope = load(2) + all(1e-12F);
    const auto mean = hn::MulAdd(load(4) - slope, all(beta1), slope);
    const auto square =
        hn::MulAdd(load(5), all(beta2), hn::MulAdd(slope * slope, all(1 - beta2), all(1e-12F)));
    const auto weight =
        hn::NegMulAdd(all(rate), mean / hn::Sqrt(square), hn::NegMulAdd(load(3), load(0), load(0)));
    hn::Store(hn::MulAdd(weight - load(1), all(newest_share), load(1)), tag, at + size);
    hn::Store(weight, tag, at);
    hn::Store(mean, tag, at + 4 * size);
    hn::Store(square, tag, at + 5 * size);
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(move_weights);

Adam::Adam(std::span<const float> start, std::span<const float> own_decays, float rate)
    : size_(start.size()), rate_(rate), memory_(parts * padded(size_)) {
  std::ranges::copy(start, part(current));
  std::ranges::copy(start, part(averages));
  std::ranges::transform(own_decays, part(decays), [=](float decay) { return rate * decay; });
}

void Adam::step() {
  // The average spans about the last sixth of the steps.
  constexpr float window = 6;
  mean_bias_ = mean_bias_ < 1e-9F ? 0 : mean_bias_ * HWY_STATIC_DISPATCH(beta1);
  square_bias_ = square_bias_ < 1e-9F ? 0 : square_bias_ * HWY_STATIC_DISPATCH(beta2);
  const float rate = rate_ * std::sqrt(1 - square_bias_) / (1 - mean_bias_);
  HWY_DYNAMIC_DISPATCH(move_weights)
  (memory_.data(), padded(size_), rate, window / (steps_ + window));
  steps_ += 1;
}

}  // namespace skerry
#endif
