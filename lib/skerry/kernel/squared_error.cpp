#include "skerry/kernel/squared_error.hpp"

#include <algorithm>
#include <stdexcept>

#include "skerry/kernel/row_parts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skerry/kernel/squared_error.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "skerry/kernel/layers-inl.hpp"
#include "skerry/kernel/tanh-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skerry::HWY_NAMESPACE::layers {

HWY_INLINE Vector activate(Activation activation, Vector sum) {
  const Vector half = hn::Set(tag, 0.5F);
  if (activation == Activation::logistic) return hn::MulAdd(fast_tanh(tag, sum * half), half, half);
  return activation == Activation::softsign ? sum / (hn::Abs(sum) + hn::Set(tag, 1)) : sum;
}

HWY_INLINE Vector slope(Activation activation, Vector value) {
  const Vector rest = hn::Set(tag, 1) - hn::Abs(value);
  if (activation == Activation::logistic) return value * rest;
  return activation == Activation::softsign ? rest * rest : hn::Set(tag, 1);
}

/// One block of rows in a network of any depth. The strips are those of `load_rows`, then each
/// layer's units. Without shortcuts a strip of ones comes before each layer, so that a layer's bias
/// and sources are always adjacent.
struct DeepBlock {
  const Network& net;
  std::span<const float> weights;
  std::size_t gap = net.shortcuts ? 0 : 1;
  std::size_t first_unit = 3 + net.inputs.size();
  std::size_t units = net.hidden_neurons() + net.layers.back().units + gap * net.layers.size();
  float* values =
      thread_scratch((first_unit + 3 * units) * strip + (weights.size() + 1) * logical_lanes);
  float* end = values + (first_unit + units) * strip;
  float* passed_back = end + units * strip;
  /// Partial sums: those of the loss come after those of each weight.
  float* partial = passed_back + units * strip;
  std::size_t rows = 0;

  float* errors_of(float* unit) const { return unit + units * strip; }

  /// Adds to the partial sums of the loss, and leaves its derivatives as the outputs' errors.
  void forward(float* loss) const {
    const float* own_weights = weights.data();
    float* own = values + first_unit * strip;
    for (std::size_t at = 0; at < net.layers.size(); ++at) {
      const Layer& layer = net.layers[at];
      const std::size_t sources = 1 + net.sources(at);
      if (gap > 0) fill_with_ones(own, rows);
      combine({own_weights, sources, 1}, own - sources * strip, sources, own + gap * strip,
              layer.units, rows);
      own += gap * strip;
      for (const float* last = own + layer.units * strip; own < last; own += strip) {
        for (float* sum = own; sum < own + rows; sum += lanes) {
          hn::Store(activate(layer.activation, hn::Load(tag, sum)), tag, sum);
        }
      }
      own_weights += layer.weights.size();
    }
    const std::size_t outputs = net.layers.back().units;
    for (std::size_t output = 0; output < outputs; ++output) {
      own = end - (outputs - output) * strip;
      for (std::size_t row = 0; row < rows; row += lanes) {
        const auto is_class =
            hn::Load(tag, values + row) == hn::Set(tag, static_cast<float>(output));
        const Vector miss =
            hn::Load(tag, own + row) - hn::IfThenElseZero(is_class, hn::Set(tag, 1));
        const Vector weighted = miss * hn::Load(tag, values + strip + row);
        hn::Store(weighted + weighted, tag, errors_of(own) + row);
        float* sum = loss + row % logical_lanes;
        hn::Store(hn::MulAdd(weighted, miss, hn::Load(tag, sum)), tag, sum);
      }
    }
  }

  void backward() const {
    std::fill(end, errors_of(end) - net.layers.back().units * strip, 0.0F);
    std::size_t first_weight = weights.size();
    float* own = end;
    for (std::size_t at = net.layers.size(); at-- > 0; own -= gap * strip) {
      const Layer& layer = net.layers[at];
      const std::size_t sources = 1 + net.sources(at);
      first_weight -= layer.weights.size();
      for (std::size_t unit = 0; unit < layer.units; ++unit) {
        own -= strip;
        for (float* value = own; value < own + rows; value += lanes) {
          const Vector error = hn::Load(tag, errors_of(value));
          hn::Store(error * slope(layer.activation, hn::Load(tag, value)), tag, errors_of(value));
        }
      }
      correlate(errors_of(own), layer.units, own - (gap + sources) * strip, sources, rows,
                partial + first_weight * logical_lanes);
      if (at == 0) break;
      const std::size_t hidden = net.sources(at) - (net.shortcuts ? net.inputs.size() : 0);
      combine({&weights[first_weight + sources - hidden], 1, sources}, errors_of(own), layer.units,
              passed_back, hidden, rows);
      float* const errors = errors_of(own) - (gap + hidden) * strip;
      for (std::size_t first = 0; first < hidden * strip; first += strip) {
        for (std::size_t row = first; row < first + rows; row += lanes) {
          hn::Store(hn::Load(tag, errors + row) + hn::Load(tag, passed_back + row), tag,
                    errors + row);
        }
      }
    }
  }
};

}  // namespace skerry::HWY_NAMESPACE::layers

namespace skerry::HWY_NAMESPACE {

/// A PartSum. `slopes` is the number of weights, or 0 for the loss alone.
const float* sum_squares(const Network& net, std::span<const float> weights, const Dataset& data,
                         std::size_t first, std::size_t end, std::size_t slopes) {
  using namespace layers;
  DeepBlock block{net, weights};
  std::fill_n(block.partial, (slopes + 1) * logical_lanes, 0.0F);
  for (; first < end; first += strip) {
    block.rows = load_rows(data, net.inputs, first, std::min(strip, end - first), block.values);
    block.forward(block.partial + slopes * logical_lanes);
    if (slopes > 0) block.backward();
  }
  total(block.partial, slopes + 1);
  return block.partial;
}

}  // namespace skerry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skerry {
namespace {

HWY_EXPORT(sum_squares);

double mean_squares(const Network& network, const Dataset& data, std::span<float> slopes) {
  std::vector<float> weights;
  for (const Layer& layer : network.layers) {
    const Activation kind = layer.activation;
    if (kind != Activation::linear && kind != Activation::logistic &&
        kind != Activation::softsign) {
      throw std::invalid_argument("the squared-error kernel lacks this activation");
    }
    weights.insert(weights.end(), layer.weights.begin(), layer.weights.end());
  }
  const auto sum_part = [&](std::size_t first, std::size_t end) {
    return HWY_DYNAMIC_DISPATCH(sum_squares)(network, weights, data, first, end, slopes.size());
  };
  return sum_over_parts(data.rows(), slopes, sum_part) / static_cast<double>(data.rows());
}

}  // namespace

double kernel_squared_error(const Network& network, const Dataset& data) {
  return mean_squares(network, data, {});
}

Gradient kernel_gradient(const Network& network, const Dataset& data) {
  std::vector<float> slopes(network.weight_count());
  Gradient gradient{mean_squares(network, data, slopes)};
  auto next = slopes.begin();
  for (const Layer& layer : network.layers) {
    for (double& slope : gradient.layers.emplace_back(layer.weights.size())) {
      slope = *next++ / static_cast<double>(data.rows());
    }
  }
  return gradient;
}

}  // namespace skerry
#endif
