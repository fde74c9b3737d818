#include <algorithm>

#include "kernel/gradient/parts.hpp"
#include "skerry/kernel/gradient.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/gradient/engine.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/gradient/backpropagation-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {

/// Returns the gradient over these rows, followed by their loss. `derivatives` is the number of
/// weights, or 0 for the loss alone. The memory lasts until the thread's next call.
const float* sum_rows(const Network& network, std::span<const float> weights, const Dataset& data,
                      Loss loss, RowRange rows, std::size_t derivatives) {
  using namespace layers;
  const auto [first, end] = rows;
  Block block(network, weights);
  float* const loss_sums = block.partial + derivatives * logical_lanes;
  std::fill_n(loss_sums, logical_lanes, 0.0F);
  for (std::size_t row = first; row < end; row += strip) {
    block.forward(data, row, std::min(strip, end - row));
    block.add_loss(loss, loss_sums);
    if (derivatives > 0) block.backward(row == first);
  }
  total(block.partial, derivatives + 1);
  return block.partial;
}

void score_each_row(const Network& network, const Dataset& data, RowScores& scores) {
  using namespace layers;
  const std::vector<float> weights = network.flat_weights();
  Block block(network, weights);
  for (std::size_t first = 0; first < data.rows(); first += strip) {
    const std::size_t count = std::min(strip, data.rows() - first);
    block.forward(data, first, count);
    HWY_ALIGN float brier[strip];
    HWY_ALIGN float wrong[strip];
    for (std::size_t row = 0; row < block.rows; row += lanes) {
      const Vector label = hn::Load(tag, block.targets.labels + row);
      const Vector weight = hn::Load(tag, block.targets.weights() + row);
      float* outputs = block.outputs + row;
      hn::Store(hn::IfThenZeroElse(chosen_class(outputs, network.outputs()) == label, weight), tag,
                wrong + row);
      cross_entropy_errors(outputs, network.outputs(), block.targets.wanted() + row,
                           hn::Set(tag, 1));
      Vector squares = hn::Zero(tag);
      for (std::size_t output = 0; output < network.outputs(); ++output) {
        const Vector error = hn::Load(tag, outputs + output * strip);
        squares = hn::MulAdd(error, error, squares);
      }
      hn::Store(weight * squares, tag, brier + row);
    }
    scores.brier.insert(scores.brier.end(), brier, brier + count);
    scores.wrong.insert(scores.wrong.end(), wrong, wrong + count);
  }
}

void answer_rows(const Network& network, std::span<const float> weights, const Dataset& data,
                 RowRange rows, float* answers) {
  using namespace layers;
  Block block(network, weights);
  for (std::size_t first = rows.first; first < rows.end; first += strip) {
    const std::size_t count = std::min(strip, rows.end - first);
    block.forward(data, first, count);
    store_answers(data, block.targets, first, count, block.outputs, answers);
  }
}

void activate_each(Activation activation, std::span<float> sums) {
  using namespace layers;
  HWY_ALIGN float values[lanes];
  HWY_ALIGN float slopes[lanes];
  for (float& sum : sums) {
    hn::Store(hn::Set(tag, sum), tag, values);
    activate_strips(activation, values, slopes, 1, lanes);
    sum = values[0];
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(sum_rows);
HWY_EXPORT(score_each_row);
HWY_EXPORT(answer_rows);
HWY_EXPORT(activate_each);

double loss_and_gradient(const Network& network, std::span<const float> weights,
                         const Dataset& data, Loss loss, std::span<float> gradient, RowRange rows) {
  network.check(data);
  const std::size_t size = gradient.size();
  if (weights.size() != network.stored_weights() || (size != 0 && size != weights.size())) {
    throw InputError("the weights or the gradient do not match the layers");
  }
  const auto zero_pruned = [&](std::span<float> flat) {
    for (const Layer& layer : network.layers) {
      for (std::size_t at = 0; at < layer.pruned.size(); ++at)
        flat[at] = layer.pruned[at] ? 0 : flat[at];
      flat = flat.subspan(layer.weights.size());
    }
  };
  std::vector<float> masked;
  if (network.weight_count() < weights.size()) {
    masked.assign(weights.begin(), weights.end());
    zero_pruned(masked);
    weights = masked;
  }
  rows.end = std::min(rows.end, data.rows());
  const double sum = add_parts(rows, gradient, [&](RowRange part) {
    return HWY_DYNAMIC_DISPATCH(sum_rows)(network, weights, data, loss, part, size);
  });
  if (size > 0) zero_pruned(gradient);
  return sum;
}

RowScores score_rows(const Network& network, const Dataset& data) {
  network.check(data);
  RowScores scores;
  HWY_DYNAMIC_DISPATCH(score_each_row)(network, data, scores);
  return scores;
}

std::vector<float> answers(const Network& network, const Dataset& data) {
  network.check(data);
  const std::vector<float> weights = network.flat_weights();
  std::vector<float> all(network.outputs() * data.rows());
  for_each_part({0, data.rows()}, [&](RowRange part) {
    HWY_DYNAMIC_DISPATCH(answer_rows)(network, weights, data, part, all.data());
  });
  return all;
}

void activate(Activation activation, std::span<float> sums) {
  HWY_DYNAMIC_DISPATCH(activate_each)(activation, sums);
}

}  // namespace skerry
#endif
