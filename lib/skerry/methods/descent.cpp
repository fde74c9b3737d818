#include "skerry/methods/descent.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/kernel/squared_error.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_weights = 1'000'000;
constexpr std::size_t rows_per_thread = 2048;

Trained run_epochs(const Job& job, Network& network, const DescentRule& rule) {
  const std::size_t last = job.settings.count("max-epochs");
  const double percent = 100 / static_cast<double>(network.layers.back().units);
  Trained trained{network};
  double best = std::numeric_limits<double>::infinity();
  std::vector<double> strip;
  for (std::size_t epoch = 0;; ++epoch) {
    const Gradient gradient = kernel_gradient(network, job.training);
    ++trained.evaluations;
    strip.push_back(gradient.squared_error);
    if (epoch % rule.check_every == 0 || epoch == last) {
      const double validation = job.validation.rows() > 0
                                    ? kernel_squared_error(network, job.validation)
                                    : gradient.squared_error;
      if (validation < best) {
        best = validation;
        trained.network = network;
      }
      trained.trace.points.push_back({epoch, network.hidden_neurons(),
                                      percent * gradient.squared_error, percent * validation});
      if (epoch == last || (epoch > 0 && rule.stops({strip, validation, best}))) break;
      strip.clear();
    }
    if (!job.observer({epoch, percent * best})) {
      trained.stop = Stop::interrupted;
      break;
    }
    rule.step(network, gradient);
  }
  return trained;
}

}  // namespace

Network starting_network(const Job& job, std::vector<Layer> hidden, Activation outputs,
                         bool shortcuts) {
  hidden.push_back({job.training.classes(), outputs});
  const Network outline{std::vector<std::size_t>(job.training.inputs()), hidden, shortcuts};
  std::size_t weights = 0;
  for (std::size_t at = 0; at < hidden.size(); ++at) {
    weights += hidden[at].units * (1 + outline.sources(at));
  }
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

Trained descend(const Job& job, Network network, const DescentRule& rule) {
  const std::size_t threads =
      std::min(available_threads(), 1 + job.training.rows() / rows_per_thread);
  Trained trained;
  with_team(threads, [&] { trained = run_epochs(job, network, rule); });
  return trained;
}

}  // namespace skerry
