#include "methods/descent.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "methods/budget_cost.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/data/splits.hpp"
#include "skerry/kernel/gradient.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_weights = 1'000'000;
constexpr std::size_t rows_per_thread = 2048;

/// The training rows in random order, cut into batches. Empty if an epoch is one step on them all.
std::vector<Dataset> draw_batches(const Job& job, std::size_t batch_rows) {
  if (batch_rows == 0) return {};
  Rows order = all_rows(job.training.rows());
  job.rng.fork("batches").shuffle(std::span(order));
  std::vector<Dataset> batches;
  for (std::size_t first = 0; first < order.size(); first += batch_rows) {
    const auto rows = std::span(order).subspan(first, std::min(batch_rows, order.size() - first));
    batches.push_back(job.training.subset({rows.begin(), rows.end()}));
  }
  return batches;
}

Trained run_epochs(const Job& job, Network& network, const DescentRule& rule) {
  Budget& budget = *job.budget;
  // Epoch 0 judges the starting weights, and is an evaluation too.
  const std::size_t last =
      std::min<std::uint64_t>(job.settings.count("max-epochs"), budget.left() - 1);
  const double percent = 100 / static_cast<double>(network.layers.back().units);
  Trained trained{network};
  double best = std::numeric_limits<double>::infinity();
  std::vector<double> strip;
  std::vector<float> gradient(network.stored_weights());
  std::vector<double> moves;
  const auto mean_loss = [&](const Dataset& data, std::span<float> slopes) {
    return loss_and_gradient(network, network.flat_weights(), data, Loss::squared_error, slopes) /
           static_cast<double>(data.rows());
  };
  const auto take_step = [&] {
    moves.assign(gradient.begin(), gradient.end());
    for (double& slope : moves) slope /= static_cast<double>(job.training.rows());
    rule.step(moves);
    auto move = moves.begin();
    for (Layer& layer : network.layers) {
      for (double& weight : layer.weights) weight += *move++;
    }
  };
  const std::vector<Dataset> batches = draw_batches(job, rule.batch_rows);
  for (std::size_t epoch = 0;; ++epoch) {
    if (batches.empty()) strip.push_back(mean_loss(job.training, gradient));
    ++trained.evaluations;
    budget.spend(1);
    if (budget.wants_cost()) record_cost(job, network);
    if (epoch % rule.check_every == 0 || epoch == last) {
      if (!batches.empty()) strip.push_back(mean_loss(job.training, {}));
      const double training = strip.back();
      const double validation =
          job.validation.rows() > 0 ? mean_loss(job.validation, {}) : training;
      if (validation < best) {
        best = validation;
        trained.network = network;
      }
      trained.trace.points.push_back(
          {epoch, network.hidden_neurons(), percent * training, percent * validation});
      if (epoch == last || (epoch > 0 && rule.stops({strip, validation, best}))) break;
      strip.clear();
    }
    if (!job.observer({epoch, percent * best})) {
      trained.stop = Stop::interrupted;
      break;
    }
    if (batches.empty()) take_step();
    for (const Dataset& batch : batches) {
      mean_loss(batch, gradient);
      take_step();
    }
  }
  record_cost(job, network);
  record_cost(job, trained.network);
  return trained;
}

}  // namespace

Network starting_network(const Job& job, std::vector<Layer> hidden, Activation outputs,
                         bool shortcuts) {
  hidden.push_back({job.training.classes(), outputs});
  const std::size_t weights =
      Network{std::vector<std::size_t>(job.training.inputs()), hidden, shortcuts}.stored_weights();
  if (weights > most_weights) {
    throw InputError("the hidden layers make {} weights, over the limit of {}", weights,
                     most_weights);
  }
  Network network = make_network(job.training.inputs(), std::move(hidden), shortcuts);
  Rng rng = job.rng.fork("weights");
  const double range = job.settings.real("start-range");
  for (Layer& layer : network.layers) {
    for (double& weight : layer.weights) weight = rng.uniform(-range, range);
  }
  return network;
}

Network shrunk(Network network, double range) {
  for (Layer& layer : network.layers) {
    double largest = range;
    for (const double weight : layer.weights) largest = std::max(largest, std::abs(weight));
    for (double& weight : layer.weights) weight *= range / largest;
  }
  return network;
}

void MomentumStep::operator()(std::span<double> slopes) {
  last.resize(slopes.size());
  for (std::size_t at = 0; at < slopes.size(); ++at) {
    slopes[at] = last[at] = momentum * last[at] - rate * slopes[at];
  }
}

Trained descend(const Job& job, Network network, const DescentRule& rule) {
  const std::size_t threads =
      std::min(available_threads(), 1 + job.training.rows() / rows_per_thread);
  Trained trained;
  with_team(threads, [&] { trained = run_epochs(job, network, rule); });
  return trained;
}

}  // namespace skerry
