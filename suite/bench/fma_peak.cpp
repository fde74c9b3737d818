#include "bench/fma_peak.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/fma_peak.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double spin_multiply_adds(std::size_t rounds) {
  // More chains than two pipes of latency five need, and few enough for 16 registers.
  constexpr std::size_t chains = 12;
  const hn::CappedTag<float, 16> floats;
  volatile float opaque = 0.5F;
  const auto half = hn::Set(floats, opaque);
  decltype(hn::Zero(floats)) sums[chains];
  for (auto& sum : sums) sum = hn::Set(floats, opaque);
  for (std::size_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
    for (auto& sum : sums) sum = hn::MulAdd(sum, half, half);
  }
  for (const auto& sum : sums) opaque = opaque + hn::GetLane(sum);
  return static_cast<double>(rounds * chains * hn::Lanes(floats));
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(spin_multiply_adds);

double spin_multiply_adds(std::size_t rounds) {
  return HWY_DYNAMIC_DISPATCH(spin_multiply_adds)(rounds);
}

}  // namespace skerry
#endif
