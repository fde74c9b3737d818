#include "methods/narrowing.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "kernel/population/genome.hpp"
#include "skerry/kernel/gradient.hpp"

namespace skerry {
namespace {

/// Enough to rank a few neurons, and it keeps a migration far cheaper than the generations between.
constexpr std::size_t most_rows = 512;

using Neurons = std::vector<std::size_t>;

Dataset sample_of(const Dataset& data) {
  Rows rows(std::min(data.rows(), most_rows));
  for (std::size_t at = 0; at < rows.size(); ++at) {
    rows[at] = static_cast<std::uint32_t>(at * data.rows() / rows.size());
  }
  return data.subset(rows);
}

/// A unit's bias, and then its weight from each source.
template <class SomeLayer>
auto weights_of(SomeLayer& layer, std::size_t unit) {
  const std::size_t count = layer.weights.size() / layer.units;
  return std::span(layer.weights).subspan(unit * count, count);
}

/// The layer's values unit by unit, from those of its sources.
std::vector<float> values_of(const Layer& layer, std::span<const float> sources, std::size_t rows) {
  std::vector<float> values(layer.units * rows);
  for (std::size_t unit = 0; unit < layer.units; ++unit) {
    const auto weights = weights_of(layer, unit);
    const auto sums = std::span(values).subspan(unit * rows, rows);
    std::ranges::fill(sums, static_cast<float>(weights[0]));
    for (std::size_t source = 0; source + 1 < weights.size(); ++source) {
      const auto weight = static_cast<float>(weights[1 + source]);
      for (std::size_t row = 0; row < rows; ++row)
        sums[row] += weight * sources[source * rows + row];
    }
  }
  activate(Activation::tanh, values);
  return values;
}

/// The mean over rows, by class weight, of a function of one neuron's value.
template <class Function>
double mean_of(const float* values, const Dataset& rows, Function function) {
  double sum = 0;
  double total = 0;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    sum += rows.class_weights[rows.labels[row]] * function(values[row]);
    total += rows.class_weights[rows.labels[row]];
  }
  return sum / total;
}

double square(double value) {
  return value * value;
}

/// Chooses `count` of the neurons that `next` reads, and adds the others' means to its biases.
/// `gains` says how far each unit's sum moves the outputs' sums, in the mean square. It comes in
/// for the units of `next`, and goes out for these neurons.
Neurons keep_strongest(std::size_t count, std::span<const float> values, const Dataset& rows,
                       Layer& next, std::vector<double>& gains) {
  const std::size_t width = values.size() / rows.rows();
  std::vector<double> means(width);
  std::vector<double> influences(width);
  std::vector<double> own_gains(width);
  for (std::size_t at = 0; at < width; ++at) {
    double reach = 0;
    for (std::size_t unit = 0; unit < next.units; ++unit) {
      reach += gains[unit] * square(weights_of(next, unit)[1 + at]);
    }
    const float* const own = &values[at * rows.rows()];
    means[at] = mean_of(own, rows, std::identity());
    influences[at] = reach * mean_of(own, rows, [&](double y) { return square(y - means[at]); });
    own_gains[at] = reach * mean_of(own, rows, [](double y) { return square(1 - y * y); });
  }
  Neurons order(width);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t at) { return influences[at]; });
  for (const std::size_t dropped : std::span(order).subspan(count)) {
    own_gains[dropped] = 0;
    for (std::size_t unit = 0; unit < next.units; ++unit) {
      weights_of(next, unit)[0] += means[dropped] * weights_of(next, unit)[1 + dropped];
    }
  }
  gains = std::move(own_gains);
  order.resize(count);
  std::ranges::sort(order);
  return order;
}

/// Writes the genes of the network that has only the `kept` neurons of each hidden layer.
void write_genes(const Network& network, const std::vector<Neurons>& kept, std::span<float> genes) {
  auto gene = genes.begin();
  const auto write = [&](std::size_t layer, std::size_t unit, std::size_t at) {
    *gene++ = static_cast<float>(weights_of(network.layers[layer], unit)[at]);
  };
  const std::size_t last = kept.size();
  for (std::size_t output = 0; output < network.outputs(); ++output) write(last, output, 0);
  for (std::size_t at = 0; at < kept[0].size(); ++at) {
    for (std::size_t own = 0; own <= network.inputs.size(); ++own) write(0, kept[0][at], own);
    if (kept.size() == 2) {
      for (std::size_t other = 0; other < at; ++other) write(1, kept[1][other], 1 + kept[0][at]);
      write(1, kept[1][at], 0);
      for (std::size_t other = 0; other <= at; ++other) write(1, kept[1][at], 1 + kept[0][other]);
    }
    for (std::size_t output = 0; output < network.outputs(); ++output) {
      write(last, output, 1 + kept.back()[at]);
    }
  }
}

}  // namespace

Narrowing::Narrowing(const Dataset& training, std::size_t hidden_layers)
    : rows_(sample_of(training)), hidden_layers_(hidden_layers) {}

void Narrowing::operator()(std::span<const float> genes, std::span<float> shorter) const {
  const auto shape_of = [&](std::size_t weights) {
    Shape shape{rows_.inputs(), 1, rows_.classes(), hidden_layers_};
    while (shape.weights() < weights) ++shape.hidden;
    return shape;
  };
  Expressed expressed;
  expressed.read(shape_of(genes.size()), genes, Activation::tanh);
  Network network = expressed.network(shape_of(genes.size()), genes, Activation::tanh);

  std::vector<std::vector<float>> values(hidden_layers_);
  for (std::size_t layer = 0; layer < hidden_layers_; ++layer) {
    values[layer] = values_of(network.layers[layer], layer == 0 ? rows_.values : values[layer - 1],
                              rows_.rows());
  }
  // From the outputs back, so that a neuron gets no credit for feeding one that is dropped.
  std::vector<Neurons> kept(hidden_layers_);
  std::vector<double> gains(network.outputs(), 1);
  for (std::size_t layer = hidden_layers_; layer-- > 0;) {
    kept[layer] = keep_strongest(shape_of(shorter.size()).hidden, values[layer], rows_,
                                 network.layers[layer + 1], gains);
  }
  write_genes(network, kept, shorter);
}

}  // namespace skerry
