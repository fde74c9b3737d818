#include "skerry/kernel/gradient.hpp"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <new>

#include "skerry/base/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skerry/kernel/gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "skerry/kernel/softmax-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE {
namespace layers {

/// This thread's working memory, which is kept from call to call.
float* scratch(std::size_t floats) {
  thread_local hwy::AlignedFreeUniquePtr<float[]> memory;
  thread_local std::size_t size = 0;
  if (floats > size) {
    memory = hwy::AllocateAligned<float>(floats);
    size = memory ? floats : 0;
    if (!memory) throw std::bad_alloc();
  }
  return memory.get();
}

/// The strips of one block of rows. Each layer's sources start with a strip of ones, for the bias.
struct Block {
  const Perceptron& net;
  const Dataset& data;
  std::size_t input_sources = 1 + net.inputs.size();
  std::size_t hidden_sources = 1 + net.hidden;
  /// Partial sums: those of each weight, then those of the loss.
  std::size_t sums = net.weights.size() + 1;
  float* labels = scratch((2 + input_sources + 2 * hidden_sources + net.outputs) * strip +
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

  HWY_INLINE void copy_strip(const float* from, std::size_t count, float* to) const {
    std::size_t row = 0;
    for (; row + lanes <= count; row += lanes) hn::Store(hn::LoadU(tag, from + row), tag, to + row);
    for (std::size_t at = row; at < rows; at += lanes) hn::Store(hn::Zero(tag), tag, to + at);
    for (; row < count; ++row) to[row] = from[row];
  }

  void load(std::size_t first, std::size_t count) {
    rows = hwy::RoundUpTo(count, logical_lanes);
    for (std::size_t row = 0; row < rows; row += lanes) {
      hn::Store(hn::Set(tag, 1), tag, inputs + row);
      hn::Store(hn::Set(tag, 1), tag, hidden + row);
      hn::Store(hn::Zero(tag), tag, labels + row);
      hn::Store(hn::Zero(tag), tag, row_weights + row);
    }
    const Label* label = &data.labels[first];
    const double* class_weights = data.class_weights.data();
    const bool alike =
        std::ranges::count(data.class_weights, 1.0) == std::ssize(data.class_weights);
    for (std::size_t row = 0; row < count; ++row) {
      labels[row] = static_cast<float>(static_cast<int>(label[row]));
      row_weights[row] = alike ? 1 : static_cast<float>(class_weights[label[row]]);
    }
    for (std::size_t at = 0; at < net.inputs.size(); ++at) {
      copy_strip(&data.input(net.inputs[at])[first], count, inputs + (1 + at) * strip);
    }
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
  // Parts depend on the row count alone, so the order of every sum is fixed.
  constexpr std::size_t most_parts = 256;
  const std::size_t part_rows =
      std::max<std::size_t>(2048, hwy::RoundUpTo(hwy::DivCeil(data.rows(), most_parts), 128));
  const std::size_t parts = hwy::DivCeil(data.rows(), part_rows);
  const std::size_t size = gradient.size();
  const auto sum_part = [&](std::size_t part) {
    return HWY_DYNAMIC_DISPATCH(sum_rows)(perceptron, data, part * part_rows,
                                          std::min(data.rows(), (part + 1) * part_rows));
  };
  double loss = 0;
  std::ranges::fill(gradient, 0.0F);
  const auto add = [&](const float* sums) {
    for (std::size_t at = 0; at < size; ++at) gradient[at] += sums[at];
    loss += sums[size];
  };
  const std::size_t threads = parts > 1 ? available_threads() : 1;
  if (threads == 1) {
    for (std::size_t part = 0; part < parts; ++part) add(sum_part(part));
    return loss;
  }
  std::vector<float> sums(parts * (size + 1));
  parallel_for(parts, threads, [&](std::size_t part, std::size_t) {
    std::copy_n(sum_part(part), size + 1, &sums[part * (size + 1)]);
  });
  for (std::size_t part = 0; part < parts; ++part) add(&sums[part * (size + 1)]);
  return loss;
}

RowScores score_rows(const Perceptron& perceptron, const Dataset& data) {
  RowScores scores;
  HWY_DYNAMIC_DISPATCH(score_each_row)(perceptron, data, scores);
  return scores;
}

}  // namespace skerry
#endif
