#include "skerry/methods/memetic/refit.hpp"

#include <algorithm>

namespace skerry::memetic {
namespace {

constexpr std::size_t least_gradients = 20;
constexpr std::size_t most_gradients = 300;
/// In the choice among networks, since a larger one fits the training rows better anyway.
constexpr double cost_of_weight = 2;
/// The median by which a weight that fits noise lowers the cost: half that of chi-squared.
constexpr double gain_of_noise = 0.25;
constexpr std::size_t most_trims = 8;

}  // namespace

Perceptron refit(const Individual& winner, Nursery& nursery, double work) {
  std::vector<Perceptron> nets = winner.nets;
  const double gradient = gradient_work(nets.front(), nursery.job_rows());
  const auto gradients = static_cast<std::size_t>(std::clamp<double>(
      work / (gradient * static_cast<double>(nets.size() + 1)), least_gradients, most_gradients));
  const double end = nursery.effort().work + work;
  const std::vector<double> costs = nursery.refit(nets, winner.penalty, gradients);
  const auto priced = [&](std::size_t at) {
    return costs[at] + cost_of_weight * static_cast<double>(nets[at].weight_count());
  };
  std::size_t best = 0;
  for (std::size_t at = 1; at < nets.size(); ++at) best = priced(at) < priced(best) ? at : best;

  Perceptron net = nets[best];
  double cost = costs[best];
  for (std::size_t trim = 0; trim < most_trims && net.inputs.size() > 1; ++trim) {
    if (nursery.effort().work >= end || !nursery.go_on()) break;
    Perceptron trimmed = net;
    keep_inputs(trimmed, net.inputs.size() - 1);
    const double next = nursery.refit({&trimmed, 1}, winner.penalty, least_gradients).front();
    if (next > cost + gain_of_noise * static_cast<double>(net.first_units())) break;
    net = std::move(trimmed);
    cost = next;
  }
  return net;
}

}  // namespace skerry::memetic
