#include <algorithm>
#include <cmath>

#include "methods/epnet/structure.hpp"
#include "skerry/kernel/gradient.hpp"
#include "train/units.hpp"

namespace skerry::epnet {
namespace {

/// Welford's running sums, which need no memory for each batch.
struct Spread {
  double count = 0;
  double mean = 0;
  double squares = 0;

  void add(double value) {
    const double deviation = value - mean;
    mean += deviation / ++count;
    squares += deviation * (value - mean);
  }
};

struct Connection {
  double importance;
  std::size_t layer;
  std::size_t at;
};

/// The first `count` connections by `order` of importance, among the pruned or among the others.
template <class Order>
std::vector<Connection> choose(const Network& network, std::span<const double> importance,
                               bool pruned, Order order, std::size_t count) {
  std::vector<Connection> found;
  for_each_unit(network, [&](const Unit& unit) {
    for (std::size_t source = 1; source <= unit.sources; ++source) {
      const std::size_t at = unit.bias_in_layer + source;
      if (network.layers[unit.layer].is_pruned(at) == pruned)
        found.push_back({importance[unit.bias + source], unit.layer, at});
    }
  });
  std::ranges::stable_sort(found, order, &Connection::importance);
  found.resize(std::min(count, found.size()));
  return found;
}

}  // namespace

Network without_mask(Network network) {
  for (Layer& layer : network.layers) layer.pruned.clear();
  return network;
}

std::vector<double> importances(const Network& network, std::span<const Dataset> batches,
                                double rate) {
  const Network unmasked = without_mask(network);
  const std::vector<float> weights = network.flat_weights();
  std::vector<float> slopes(weights.size());
  std::vector<Spread> updated(weights.size());
  for (const Dataset& batch : batches) {
    loss_and_gradient(unmasked, weights, batch, Loss::squared_error, slopes);
    const double step = rate / 2 / static_cast<double>(batch.rows());
    for (std::size_t at = 0; at < weights.size(); ++at)
      updated[at].add(weights[at] - step * slopes[at]);
  }
  std::vector<double> importance(weights.size());
  std::ranges::transform(updated, importance.begin(), [](const Spread& xi) {
    return xi.squares > 0 ? std::abs(xi.count * xi.mean) / std::sqrt(xi.squares) : 0;
  });
  return importance;
}

bool delete_connections(Network& network, std::span<const double> importance, std::size_t count) {
  const auto chosen = choose(network, importance, false, std::less(), count);
  for (const Connection& connection : chosen) network.layers[connection.layer].prune(connection.at);
  return !chosen.empty();
}

bool add_connections(Network& network, std::span<const double> importance, std::size_t count,
                     double range, Rng& rng) {
  const auto chosen = choose(network, importance, true, std::greater(), count);
  for (const Connection& connection : chosen) {
    Layer& layer = network.layers[connection.layer];
    layer.pruned[connection.at] = false;
    layer.weights[connection.at] = rng.uniform(-range, range);
  }
  return !chosen.empty();
}

}  // namespace skerry::epnet
