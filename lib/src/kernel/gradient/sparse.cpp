#include "kernel/gradient/sparse.hpp"

#include <algorithm>

#include "kernel/gradient/parts.hpp"
#include "skerry/base/rng.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/gradient/sparse.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/gradient/sparse-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE::layers {

const float* sum_wired(const Wiring& wiring, const Dataset& data, RowRange rows) {
  const SparseBlock block(wiring, wiring.size() + 1);
  for (std::size_t first = rows.first; first < rows.end; first += strip) {
    block.forward(data, first, std::min(strip, rows.end - first));
    add_loss(natural_loss(data), block.targets, strip, block.outputs(),
             block.partial + wiring.size() * logical_lanes);
    block.backward();
    for (std::size_t unit = wiring.first_unit(); unit < wiring.nodes(); ++unit) {
      const std::size_t weight = wiring.first_weight(unit);
      block.correlate(block.errors(unit), weight, wiring.first_weight(unit + 1) - weight,
                      block.partial + weight * logical_lanes);
    }
  }
  total(block.partial, wiring.size() + 1);
  return block.partial;
}

void answer_wired(const Wiring& wiring, const Dataset& data, RowRange rows, float* answers) {
  const SparseBlock block(wiring, 0);
  for (std::size_t first = rows.first; first < rows.end; first += strip) {
    const std::size_t count = std::min(strip, rows.end - first);
    block.forward(data, first, count);
    store_answers(data, block.targets, first, count, block.outputs(), answers);
  }
}

/// Replaces the outputs with errors whose covariance is the loss's Hessian at the outputs, so that
/// one backward pass serves for all classes. For a softmax, that is s_i sqrt(p_i) - p_i sum(s_j
/// sqrt(p_j)), with random signs s.
void draw_errors(const Dataset& data, const Targets& targets, const float* signs, float* outputs) {
  // Rows that are surely right have no curvature, yet do object to a large change.
  const Vector least = hn::Set(tag, 1e-3F / static_cast<float>(targets.outputs));
  if (!data.is_regression()) to_probabilities(targets, strip, outputs);
  for (std::size_t row = 0; row < strip; row += lanes) {
    const Vector weight = hn::Load(tag, targets.weights() + row);
    if (targets.outputs == 1) {
      const Vector p = hn::Load(tag, outputs + row);
      const Vector second = data.is_regression() ? hn::Set(tag, 2) : hn::NegMulAdd(p, p, p) + least;
      hn::Store(hn::Sqrt(weight * second), tag, outputs + row);
      continue;
    }
    const auto draw = [&](std::size_t output) HWY_ATTR {
      const Vector p = hn::Load(tag, outputs + output * strip + row);
      return hn::LoadU(tag, signs + output + row) * hn::Sqrt(weight * (p + least));
    };
    Vector sum = hn::Zero(tag);
    for (std::size_t output = 0; output < targets.outputs; ++output) sum += draw(output);
    for (std::size_t output = 0; output < targets.outputs; ++output) {
      float* const own = outputs + output * strip + row;
      hn::Store(hn::NegMulAdd(hn::Load(tag, own), sum, draw(output)), tag, own);
    }
  }
}

/// Adds the curvature of `count` rows from `first` on.
void add_curvature(const Wiring& wiring, const Dataset& data, std::size_t first, std::size_t count,
                   std::vector<CurvatureBlock>& blocks) {
  const std::size_t largest = std::ranges::max_element(blocks, {}, &CurvatureBlock::size)->size;
  const SparseBlock block(wiring, largest * (largest + 1) / 2);
  std::vector<float> signs(strip + wiring.outputs());
  Rng rng(first);
  for (float& sign : signs) sign = rng.word() % 2 == 0 ? 1 : -1;
  block.forward(data, first, count);
  draw_errors(data, block.targets, signs.data(), block.outputs());
  block.backward();
  for (CurvatureBlock& own : blocks) {
    const std::size_t entries = own.size * (own.size + 1) / 2;
    std::fill_n(block.partial, entries * logical_lanes, 0.0F);
    for (std::size_t at = 0; at < own.size; ++at) {
      const auto [source, unit] = wiring.links()[own.first + at];
      HWY_ALIGN float factor[strip];
      for (std::size_t row = 0; row < strip; row += lanes) {
        const Vector error = hn::Load(tag, block.errors(unit) + row);
        hn::Store(error * error * hn::Load(tag, block.values(source) + row), tag, factor + row);
      }
      block.correlate(factor, own.first, at + 1, block.partial + at * (at + 1) / 2 * logical_lanes);
    }
    total(block.partial, entries);
    for (std::size_t at = 0; at < own.size; ++at) {
      const float* const sums = block.partial + at * (at + 1) / 2;
      float* const matrix_row = &own.matrix[at * own.size];
      for (std::size_t other = 0; other <= at; ++other) matrix_row[other] += sums[other];
    }
  }
}

}  // namespace skerry::HWY_NAMESPACE::layers

namespace skerry::HWY_NAMESPACE {
using layers::add_curvature;
using layers::answer_wired;
using layers::sum_wired;
}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(sum_wired);
HWY_EXPORT(answer_wired);
HWY_EXPORT(add_curvature);

double loss_and_gradient(const Wiring& wiring, const Dataset& data, std::span<float> gradient) {
  return add_parts({0, data.rows()}, gradient, [&](RowRange part) {
    return HWY_DYNAMIC_DISPATCH(sum_wired)(wiring, data, part);
  });
}

std::vector<float> answers(const Wiring& wiring, const Dataset& data) {
  std::vector<float> all(wiring.outputs() * data.rows());
  for_each_part({0, data.rows()}, [&](RowRange part) {
    HWY_DYNAMIC_DISPATCH(answer_wired)(wiring, data, part, all.data());
  });
  return all;
}

std::vector<CurvatureBlock> curvature(const Wiring& wiring, const Dataset& data,
                                      std::size_t block_size, std::size_t sample_rows) {
  std::vector<CurvatureBlock> blocks;
  for (std::size_t unit = wiring.first_unit(); unit < wiring.nodes(); ++unit) {
    const std::size_t end = wiring.first_weight(unit + 1);
    for (std::size_t first = wiring.first_weight(unit); first < end;) {
      const std::size_t size = (end - first) / hwy::DivCeil(end - first, block_size);
      blocks.push_back({first, size, std::vector<float>(size * size)});
      first += size;
    }
  }
  if (blocks.empty()) return blocks;
  constexpr std::size_t strip = block_rows;
  const std::size_t strips = hwy::DivCeil(data.rows(), strip);
  const std::size_t taken = std::min(strips, hwy::DivCeil(sample_rows, strip));
  std::size_t rows = 0;
  for (std::size_t at = 0; at < taken; ++at) {
    const std::size_t first = at * strips / taken * strip;
    const std::size_t count = std::min(strip, data.rows() - first);
    HWY_DYNAMIC_DISPATCH(add_curvature)(wiring, data, first, count, blocks);
    rows += count;
  }
  const float scale = static_cast<float>(data.rows()) / static_cast<float>(rows);
  for (CurvatureBlock& block : blocks) {
    for (float& entry : block.matrix) entry *= scale;
  }
  return blocks;
}

}  // namespace skerry
#endif
