// Shuffling a column changes only the weights' products that read it. So the inputs' part of each
// sum is found once and then corrected, and the work does not grow with the square of the columns.

#include "model/importance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/arithmetic.hpp"
#include "model/operations.hpp"

namespace skerry {
namespace {

/// A value for each row of the sample.
using Strip = std::vector<double>;

/// In random order. The size follows the table's, so that the time stays a small share of training.
Rows sample_rows(std::size_t rows, Rng rng) {
  constexpr std::size_t fewest = 200;
  constexpr std::size_t most = 2000;
  Rows sample(rows);
  std::iota(sample.begin(), sample.end(), 0);
  const std::size_t size = std::min(rows, std::clamp(rows / 8, fewest, most));
  for (std::size_t at = 0; at < size; ++at)
    std::swap(sample[at], sample[at + rng.below(rows - at)]);
  sample.resize(size);
  return sample;
}

void add_scaled(Strip& sums, double weight, const Strip& values) {
  for (std::size_t row = 0; row < sums.size(); ++row) sums[row] += weight * values[row];
}

/// Hidden neurons and outputs are both units, numbered in the network's order.
struct Wiring {
  explicit Wiring(const Network& network) : readers(network.inputs.size()) {
    for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
      for (const Neuron& neuron : neurons_of(network, layer)) {
        Neuron& unit = units.emplace_back(Neuron{neuron.bias});
        activations.push_back(network.layers[layer].activation);
        for (const auto [source, weight] : neuron.links) {
          if (source < readers.size()) {
            readers[source].emplace_back(units.size() - 1, weight);
          } else {
            unit.links.push_back({source - readers.size(), weight});
          }
        }
      }
    }
  }

  /// For each input, the units that read it, and their weights.
  std::vector<std::vector<std::pair<std::size_t, double>>> readers;
  /// Each has only its links from other units.
  std::vector<Neuron> units;
  std::vector<Activation> activations;
};

/// As Predictor::scores, where a lone output stands against a zero.
void to_probabilities(std::span<Strip> outputs) {
  for (std::size_t row = 0; row < outputs[0].size(); ++row) {
    if (outputs.size() == 1) {
      outputs[0][row] = activate(Activation::logistic, outputs[0][row]);
      continue;
    }
    double largest = -HUGE_VAL;
    double total = 0;
    for (const Strip& output : outputs) largest = std::max(largest, output[row]);
    for (Strip& output : outputs)
      total += output[row] = op_decay(static_cast<float>(largest - output[row]));
    for (Strip& output : outputs) output[row] /= total;
  }
}

/// The probabilities, or a regression's output, given each unit's bias and inputs as `sums`.
std::vector<Strip> answers(const Model& model, const Wiring& wiring, std::vector<Strip> sums) {
  const std::size_t hidden = model.network.hidden_neurons();
  for (std::size_t unit = 0; unit < sums.size(); ++unit) {
    for (const auto [source, weight] : wiring.units[unit].links)
      add_scaled(sums[unit], weight, sums[source]);
    if (unit >= hidden) continue;
    for (double& sum : sums[unit]) sum = activate(wiring.activations[unit], sum);
  }
  sums.erase(sums.begin(), sums.begin() + static_cast<std::ptrdiff_t>(hidden));
  if (!model.regression) to_probabilities(sums);
  return sums;
}

double distance(std::span<const Strip> a, std::span<const Strip> b) {
  double sum = 0;
  for (std::size_t output = 0; output < a.size(); ++output) {
    for (std::size_t row = 0; row < a[output].size(); ++row)
      sum += std::abs(a[output][row] - b[output][row]);
  }
  return sum;
}

}  // namespace

std::vector<float> input_importance(const Model& model, const Dataset& data,
                                    std::span<const std::size_t> reads, Rng rng) {
  const Rows sample = sample_rows(data.rows(), rng);
  const Wiring wiring(model.network);
  Strip strip(sample.size());
  std::vector<Strip> sums;
  sums.reserve(wiring.units.size());
  for (const Neuron& unit : wiring.units) sums.emplace_back(sample.size(), unit.bias);
  std::vector<std::vector<std::size_t>> inputs_of(model.inputs.size());
  for (std::size_t input = 0; input < reads.size(); ++input) {
    inputs_of[model.encoding[input].column].push_back(input);
    const auto values = data.input(reads[input]);
    for (std::size_t at = 0; at < sample.size(); ++at) strip[at] = values[sample[at]];
    for (const auto& [unit, weight] : wiring.readers[input]) add_scaled(sums[unit], weight, strip);
  }
  const std::vector<Strip> usual = answers(model, wiring, sums);

  std::vector<double> moves;
  for (const std::vector<std::size_t>& inputs : inputs_of) {
    std::vector<Strip> shuffled = sums;
    for (const std::size_t input : inputs) {
      // The sample's order is random, so giving each row the next one's value is a shuffle.
      const auto values = data.input(reads[input]);
      for (std::size_t at = 0; at < sample.size(); ++at)
        strip[at] = values[sample[at + 1 < sample.size() ? at + 1 : 0]] - values[sample[at]];
      for (const auto& [unit, weight] : wiring.readers[input])
        add_scaled(shuffled[unit], weight, strip);
    }
    moves.push_back(distance(usual, answers(model, wiring, std::move(shuffled))));
  }
  const double total = std::accumulate(moves.begin(), moves.end(), 0.0);
  if (!std::isfinite(total)) return {};
  std::vector<float> shares(moves.size());
  for (std::size_t at = 0; at < moves.size() && total > 0; ++at)
    shares[at] = static_cast<float>(100 * moves[at] / total);
  return shares;
}

}  // namespace skerry
