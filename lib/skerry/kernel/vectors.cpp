#include "skerry/kernel/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skerry/kernel/vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "skerry/kernel/layers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

using layers::lanes;
using layers::tag;
namespace hn = hwy::HWY_NAMESPACE;

float dot_of(const float* a, const float* b, std::size_t size) {
  HWY_ALIGN float sums[vector_padding];
  for (std::size_t lane = 0; lane < vector_padding; lane += lanes) {
    auto sum = hn::Zero(tag);
    for (std::size_t at = lane; at < size; at += vector_padding) {
      sum += hn::LoadU(tag, a + at) * hn::LoadU(tag, b + at);
    }
    hn::Store(sum, tag, sums + lane);
  }
  for (std::size_t at = 0; at < 4; ++at) {
    sums[at] = (sums[at] + sums[at + 4]) + (sums[at + 8] + sums[at + 12]);
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

void add_scaled_to(float* to, float factor, const float* from, std::size_t size) {
  for (std::size_t at = 0; at < size; at += lanes) {
    const auto scaled = hn::Set(tag, factor) * hn::LoadU(tag, from + at);
    hn::StoreU(hn::LoadU(tag, to + at) + scaled, tag, to + at);
  }
}

void divide_into(float* to, const float* from, const float* by, std::size_t size) {
  for (std::size_t at = 0; at < size; at += lanes) {
    hn::StoreU(hn::LoadU(tag, from + at) / hn::LoadU(tag, by + at), tag, to + at);
  }
}

void scale_in_place(float* to, float factor, const float* by, std::size_t size) {
  for (std::size_t at = 0; at < size; at += lanes) {
    const auto scale = hn::Set(tag, factor) / hn::LoadU(tag, by + at);
    hn::StoreU(hn::LoadU(tag, to + at) * scale, tag, to + at);
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(dot_of);
HWY_EXPORT(add_scaled_to);
HWY_EXPORT(divide_into);
HWY_EXPORT(scale_in_place);

float dot(std::span<const float> a, std::span<const float> b) {
  return HWY_DYNAMIC_DISPATCH(dot_of)(a.data(), b.data(), a.size());
}

void add_scaled(std::span<float> to, float factor, std::span<const float> from) {
  HWY_DYNAMIC_DISPATCH(add_scaled_to)(to.data(), factor, from.data(), to.size());
}

void divide(std::span<float> to, std::span<const float> from, std::span<const float> by) {
  HWY_DYNAMIC_DISPATCH(divide_into)(to.data(), from.data(), by.data(), to.size());
}

void scale_by_inverse(std::span<float> to, float factor, std::span<const float> by) {
  HWY_DYNAMIC_DISPATCH(scale_in_place)(to.data(), factor, by.data(), to.size());
}

}  // namespace skerry
#endif
