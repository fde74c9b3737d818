#include "skerry/kernel/gradient.hpp"

#include <algorithm>

#include "skerry/kernel/row_parts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skerry/kernel/gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "skerry/kernel/softmax-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {
namespace layers {

/// The strips of one block of rows. Each layer's sources start with a strip of ones, for the bias.
struct Block {
  const Perceptron& net;
  const Dataset& data;
  std::size_t input_sources = 1 + net.inputs.size();
  std::size_t hidden_sources = 1 + net.hidden;
  /// Partial sums: those of each weight, then those of the loss.
  std::size_t sums = net.weights.size() + 1;
  float* labels = thread_scratch((2 + input_sources + 2 * hidden_sources + net.outputs) * strip +
                                 sums * logical_lanes);
  float* row_weights = labels + strip;
  float* inputs = row_weights + strip;
  float* hidden = inputs + input_sources * strip;
  /// The values have been used by the time that their errors are known.
  float* hidden_errors = hidden + strip;
  float* slopes = hidden + hidden_sources * strip;
  float* outputs = slopes + hidden_sources * strip;
  float* partial = outputs + net.outputs * strip;
  /// Whole logical vectors; a row past the end has no weight.
  std::size_t rows = 0;

  void load(std::size_t first, std::size_t count) {
    rows = load_rows(data, net.inputs, first, count, labels);
    fill_with_ones(hidden, rows);
  }

  template <class Action>
  HWY_INLINE void each_hidden_vector(Action action) const {
    const std::size_t count = rows;
    for (std::size_t first = 0, end = net.hidden * strip; first < end; first += strip) {
      for (std::size_t at = first; at < first + count; at += lanes) action(at);
    }
  }

  void forward() const {
    const Weights first{net.weights.data(), input_sources, 1};
    if (net.hidden == 0) return combine(first, inputs, input_sources, outputs, net.outputs, rows);
    combine(first, inputs, input_sources, hidden + strip, net.hidden, rows);
    const Vector half = hn::Set(tag, 0.5F);
    const Vector one = hn::Set(tag, 1);
    each_hidden_vector([=, values = hidden + strip, to = slopes](std::size_t at) HWY_ATTR {
      const Vector sum = hn::Load(tag, values + at);
      const Vector slope = hn::Min(hn::Max(hn::MulAdd(sum, half, half), hn::Zero(tag)), one);
      hn::Store(slope, tag, to + at);
      hn::Store(hn::Max(slope * slope, sum), tag, values + at);
    });
    combine({&net.weights[net.first_weights()], hidden_sources, 1}, hidden, hidden_sources, outputs,
            net.outputs, rows);
  }

  void backward() const {
    float* loss = partial + net.weights.size() * logical_lanes;
    for (std::size_t row = 0; row < rows; row += lanes) {
      const Vector weight = hn::Load(tag, row_weights + row);
      const Vector own =
          output_errors(outputs + row, net.outputs, hn::Load(tag, labels + row), weight);
      float* sum = loss + row % logical_lanes;
      hn::Store(hn::MulAdd(weight, own, hn::Load(tag, sum)), tag, sum);
    }
    if (net.hidden == 0)
      return correlate(outputs, net.outputs, inputs, input_sources, rows, partial);
    correlate(outputs, net.outputs, hidden, hidden_sources, rows,
              partial + net.first_weights() * logical_lanes);
    combine({&net.weights[net.first_weights() + 1], 1, hidden_sources}, outputs, net.outputs,
            hidden_errors, net.hidden, rows);
    each_hidden_vector([from = slopes, errors = hidden_errors](std::size_t at) HWY_ATTR {
      hn::Store(hn::Load(tag, from + at) * hn::Load(tag, errors + at), tag, errors + at);
    });
    correlate(hidden_errors, net.hidden, inputs, input_sources, rows, partial);
  }
};

}  // namespace layers

/// The gradient of these rows, then their loss, in memory that lasts until the thread's next call.
const float* sum_rows(const Perceptron& net, const Dataset& data, std::size_t first,
                      std::size_t end) {
  using namespace layers;
  Block block{net, data};
  std::fill_n(block.partial, block.sums * logical_lanes, 0.0F);
  for (; first < end; first += strip) {
    block.load(first, std::min(strip, end - first));
    block.forward();
    block.backward();
  }
  total(block.partial, block.sums);
  return block.partial;
}

void score_each_row(const Perceptron& net, const Dataset& data, RowScores& scores) {
  using namespace layers;
  Block block{net, data};
  for (std::size_t first = 0; first < data.rows(); first += strip) {
    const std::size_t count = std::min(strip, data.rows() - first);
    block.load(first, count);
    block.forward();
    HWY_ALIGN float brier[strip];
    HWY_ALIGN float wrong[strip];
    for (std::size_t row = 0; row < block.rows; row += lanes) {
      const Vector label = hn::Load(tag, block.labels + row);
      const Vector weight = hn::Load(tag, block.row_weights + row);
      float* outputs = block.outputs + row;
      hn::Store(hn::IfThenZeroElse(chosen_class(outputs, net.outputs) == label, weight), tag,
                wrong + row);
      output_errors(outputs, net.outputs, label, hn::Set(tag, 1));
      Vector squares = hn::Zero(tag);
      for (std::size_t output = 0; output < net.outputs; ++output) {
        const Vector error = hn::Load(tag, outputs + output * strip);
        squares = hn::MulAdd(error, error, squares);
      }
      hn::Store(weight * squares, tag, brier + row);
    }
    scores.brier.insert(scores.brier.end(), brier, brier + count);
    scores.wrong.insert(scores.wrong.end(), wrong, wrong + count);
  }
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {

HWY_EXPORT(sum_rows);
HWY_EXPORT(score_each_row);

Network to_network(const Perceptron& perceptron) {
  Network network{.inputs = perceptron.inputs};
  auto next = perceptron.weights.begin();
  if (perceptron.hidden > 0) {
    next += static_cast<std::ptrdiff_t>(perceptron.first_weights());
    network.layers.push_back(
        {perceptron.hidden, Activation::smooth_relu, {perceptron.weights.begin(), next}});
  }
  network.layers.push_back({perceptron.outputs,
                            perceptron.outputs == 1 ? Activation::logistic : Activation::softmax,
                            {next, perceptron.weights.end()}});
  return network;
}

double cross_entropy(const Perceptron& perceptron, const Dataset& data, std::span<float> gradient) {
  return sum_over_parts(data.rows(), gradient, [&](std::size_t first, std::size_t end) {
    return HWY_DYNAMIC_DISPATCH(sum_rows)(perceptron, data, first, end);
  });
}

RowScores score_rows(const Perceptron& perceptron, const Dataset& data) {
  RowScores scores;
  HWY_DYNAMIC_DISPATCH(score_each_row)(perceptron, data, scores);
  return scores;
}

}  // namespace skerry
#endif
