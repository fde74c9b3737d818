#include "methods/epnet/learning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "methods/epnet/structure.hpp"
#include "optim/annealing.hpp"
#include "skerry/data/splits.hpp"
#include "skerry/kernel/gradient.hpp"

namespace skerry::epnet {
namespace {

constexpr std::size_t fewest_batches = 8;

/// 1 for each weight that may move, and 0 for each that is pruned.
std::vector<float> flat_mask(const Network& network) {
  std::vector<float> mask;
  for (const Layer& layer : network.layers) {
    for (std::size_t at = 0; at < layer.weights.size(); ++at)
      mask.push_back(layer.is_pruned(at) ? 0 : 1);
  }
  return mask;
}

double length_of(std::span<const float> vector) {
  return std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0F));
}

void jolt(Network& network, double deviation, Rng& rng) {
  for (Layer& layer : network.layers) {
    for (std::size_t at = 0; at < layer.weights.size(); ++at) {
      if (!layer.is_pruned(at)) layer.weights[at] += rng.normal(0, deviation);
    }
  }
}

}  // namespace

double error_of(const Network& network, const Dataset& data) {
  return 100 * loss_and_gradient(network, network.flat_weights(), data, Loss::squared_error, {}) /
         static_cast<double>(data.rows() * network.outputs());
}

std::vector<Dataset> deal_batches(const Dataset& data, std::size_t batch_rows, Rng rng) {
  Rows rows = all_rows(data.rows());
  rng.shuffle(std::span(rows));
  const std::size_t count =
      std::max((rows.size() + batch_rows - 1) / batch_rows, std::min(rows.size(), fewest_batches));
  const auto start = [&](std::size_t batch) { return rows.data() + batch * rows.size() / count; };
  std::vector<Dataset> batches;
  batches.reserve(count);
  for (std::size_t batch = 0; batch < count; ++batch) {
    batches.push_back(data.subset(Rows(start(batch), start(batch + 1))));
  }
  return batches;
}

double RateRule::next(double rate, bool error_fell) const {
  return std::clamp(error_fell ? rate + step : rate - step, least, most);
}

double Backpropagation::train(Network& network, double rate, std::size_t epochs, Rng& rng,
                              const GoOn& go_on) const {
  // The kernel would apply the mask anew for each batch, which takes longer than the batch itself.
  const Network unmasked = without_mask(network);
  const std::vector<float> mask = flat_mask(network);
  std::vector<float> weights = network.flat_weights();
  std::vector<float> slopes(weights.size());
  std::vector<float> moves(weights.size());
  Rows order = all_rows(batches.size());
  double error = error_of(network, data);
  bool more = epochs > 0 && go_on();
  for (std::size_t epoch = 1; more; ++epoch) {
    rng.shuffle(std::span(order));
    const auto kept = static_cast<float>(momentum);
    for (const auto batch : order) {
      loss_and_gradient(unmasked, weights, batches[batch], Loss::squared_error, slopes);
      std::ranges::transform(slopes, mask, slopes.begin(), std::multiplies());
      const double length = length_of(slopes);
      const auto step =
          static_cast<float>(rate / 2 * length > longest_step ? longest_step / length : rate / 2);
      for (std::size_t at = 0; at < weights.size(); ++at) {
        moves[at] = kept * moves[at] - step * slopes[at];
        weights[at] += moves[at];
      }
    }
    const bool due = epoch % rule.check_every == 0;
    const auto ask = [&] { return epoch < epochs && go_on(); };
    if (!due && ask()) continue;
    Network moved = network;
    moved.set_weights(weights);
    const double new_error = error_of(moved, data);
    rate = rule.next(rate, new_error < error);
    if (new_error < error) {
      network = std::move(moved);
      error = new_error;
    } else {
      weights = network.flat_weights();
      std::ranges::fill(moves, 0.0F);
    }
    checked(network);
    more = due && ask();
  }
  return rate;
}

void Annealing::train(Network& network, const std::function<double(const Network&)>& cost, Rng& rng,
                      const GoOn& go_on) const {
  Network current = network;
  Network trial;
  double current_cost = cost(current);
  double least_cost = current_cost;
  double temperature = first_temperature;
  for (std::size_t move = 1; move <= temperatures * moves && go_on(); ++move) {
    trial = current;
    jolt(trial, deviation, rng);
    const double trial_cost = cost(trial);
    if (accepts(trial_cost - current_cost, temperature, rng)) {
      std::swap(current, trial);
      current_cost = trial_cost;
    }
    if (current_cost < least_cost) {
      network = current;
      least_cost = current_cost;
    }
    if (move % moves == 0) temperature /= 2;
  }
}

}  // namespace skerry::epnet
