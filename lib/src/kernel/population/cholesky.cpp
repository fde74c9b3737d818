// Lanes lie across independent columns, so no sum depends on the width of the target's vectors.

#include "kernel/population/cholesky.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "skerry/base/aligned.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/population/cholesky.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;

/// Eight sums at once hide the latency of a multiply-add, and share each load of the factor.
template <std::size_t Tile = 8>
void multiply_in_tiles(const float* factor, std::size_t n, const float* vectors, std::size_t count,
                       float* products) {
  const std::size_t stride = padded(n);
  for (; count >= Tile; count -= Tile, vectors += Tile * stride, products += Tile * stride) {
    for (std::size_t column = 0; column < n; column += lanes) {
      Floats sums[Tile];
      for (Floats& sum : sums) sum = hn::Zero(floats);
      for (std::size_t row = 0; row < std::min(n, column + lanes); ++row) {
        const Floats entries = hn::Load(floats, factor + row * stride + column);
#pragma GCC unroll 8
        for (std::size_t at = 0; at < Tile; ++at)
          sums[at] = hn::MulAdd(hn::Set(floats, vectors[at * stride + row]), entries, sums[at]);
      }
#pragma GCC unroll 8
      for (std::size_t at = 0; at < Tile; ++at)
        hn::Store(sums[at], floats, products + at * stride + column);
    }
  }
  if constexpr (Tile > 1) multiply_in_tiles<Tile - 1>(factor, n, vectors, count, products);
}

}  // namespace

void multiply_by_factor(const float* factor, std::size_t n, const float* vectors, std::size_t count,
                        float* products) {
  multiply_in_tiles(factor, n, vectors, count, products);
}

// Stack the vectors as rows under sqrt(decay) R. The new C is that matrix's transpose times itself,
// which no reflection changes. For each row of R in turn, a Householder reflection moves the
// vectors' entries in that column into the diagonal, until only a triangle is left.
void update_factor(float* factor, std::size_t n, double decay, float* vectors, std::size_t count) {
  const std::size_t stride = padded(n);
  const auto shrink = static_cast<float>(std::sqrt(decay));
  std::vector<float> heads(count);
  for (std::size_t row = 0; row < n; ++row, factor += stride) {
    const float pivot = shrink * factor[row];
    float squares = pivot * pivot;
    for (std::size_t at = 0; at < count; ++at) {
      heads[at] = vectors[at * stride + row];
      squares += heads[at] * heads[at];
    }
    const float new_pivot = std::sqrt(squares);
    const Floats normaliser = hn::Set(floats, 1 / new_pivot);
    const Floats reflector = hn::Set(floats, 1 / (pivot + new_pivot));

    for (std::size_t column = row - row % lanes; column < n; column += lanes) {
      const Floats before = hn::Mul(hn::Set(floats, shrink), hn::Load(floats, factor + column));
      Floats sum = hn::Mul(hn::Set(floats, pivot), before);
      for (std::size_t at = 0; at < count; ++at) {
        const Floats entries = hn::Load(floats, vectors + at * stride + column);
        sum = hn::MulAdd(hn::Set(floats, heads[at]), entries, sum);
      }
      Floats after = hn::Mul(sum, normaliser);
      if (column < row) after = hn::IfThenZeroElse(hn::FirstN(floats, row - column), after);
      hn::Store(after, floats, factor + column);

      const Floats moved = hn::Mul(hn::Add(before, after), reflector);
      for (std::size_t at = 0; at < count; ++at) {
        float* const entries = vectors + at * stride + column;
        hn::Store(hn::NegMulAdd(hn::Set(floats, heads[at]), moved, hn::Load(floats, entries)),
                  floats, entries);
      }
    }
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(multiply_by_factor);
HWY_EXPORT(update_factor);

void multiply_by_factor(const float* factor, std::size_t n, const float* vectors, std::size_t count,
                        float* products) {
  HWY_DYNAMIC_DISPATCH(multiply_by_factor)(factor, n, vectors, count, products);
}

void update_factor(float* factor, std::size_t n, double decay, float* vectors, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(update_factor)(factor, n, decay, vectors, count);
}

}  // namespace skerry
#endif
