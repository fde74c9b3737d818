#include "skerry/methods/memetic/learning.hpp"

#include <algorithm>
#include <cmath>

#include "skerry/methods/memetic/log_sum.hpp"
#include "skerry/search/lbfgs.hpp"

namespace skerry::memetic {
namespace {

/// Rounds the point of the norm at zero, so that the penalty has a gradient there.
constexpr float rounding = 0.01F;
constexpr double curvature_per_loss = 0.1;
constexpr std::size_t rows_per_memory = 64;
constexpr std::size_t least_memory = 8;
constexpr std::size_t most_memory = 48;
constexpr double tolerance = 5e-5;
constexpr std::size_t steps_between_drops = 20;

/// A longer memory saves steps, and costs little beside a gradient over many rows.
std::size_t memory_for(std::size_t rows) {
  return std::clamp(rows / rows_per_memory, least_memory, most_memory);
}

/// Sharp boundaries need weights in the hundreds. Treating the loss as flatter along large weights
/// lets them grow by a factor in each step, which reaches such weights in a third of the steps.
void guess_curvature(const Perceptron& net, double loss, std::span<float> curvature) {
  const auto scale = static_cast<float>(curvature_per_loss * (loss + 1));
  for (std::size_t at = 0; at < curvature.size(); ++at) {
    curvature[at] = scale / (1 + net.weights[at] * net.weights[at] / 10);
  }
}

}  // namespace

double penalise(const Perceptron& net, Penalty penalty, Squares& squares, std::span<float> gradient,
                std::span<float> curvature) {
  squares.measure(net);
  double sum = 0;
  for (const float square : squares.inputs) sum += square;
  for (const float square : squares.outgoing) sum += square;

  // Each group's sum of squares gives way to the factor by which it pulls its weights to zero.
  LogSum logs;
  const auto pull = [&](float square) {
    const float norm = std::sqrt(square + rounding * rounding);
    logs.add(1.0 + norm - rounding);
    return penalty.sparsity / (norm * (1 + norm - rounding));
  };
  for (float& input : squares.inputs) input = pull(input);
  std::vector<float>& neurons = squares.outgoing;
  for (std::size_t unit = 0; unit < net.hidden; ++unit) {
    neurons[unit] = pull(squares.incoming[unit] + squares.outgoing[unit]);
  }

  const auto pull_unit = [&](std::size_t first, float own, const std::vector<float>& sources) {
#pragma omp simd
    for (std::size_t at = 0; at < sources.size(); ++at) {
      const float factor = penalty.ridge + own + sources[at];
      gradient[first + 1 + at] += factor * net.weights[first + 1 + at];
      curvature[first + 1 + at] += factor;
    }
  };
  for (std::size_t unit = 0; unit < net.first_units(); ++unit) {
    pull_unit(unit * (1 + net.inputs.size()), net.hidden > 0 ? neurons[unit] : 0, squares.inputs);
  }
  for (std::size_t first = net.first_weights(); first < net.weights.size();
       first += 1 + net.hidden) {
    pull_unit(first, 0, neurons);
  }
  return penalty.ridge * sum / 2 + penalty.sparsity * logs.value();
}

double gradient_work(const Perceptron& net, std::size_t rows) {
  // Multiply-adds, and their equivalents for the rest, as fitted to timings.
  const std::size_t per_row = 2 * net.weights.size() + net.outputs * net.hidden + 12 * net.hidden +
                              8 * net.inputs.size() + 30 * net.outputs + 60;
  return static_cast<double>(per_row * rows + (400 + 20 * memory_for(rows)) * net.weights.size() +
                             30000);
}

double learn(Perceptron& net, const Dataset& data, Penalty penalty, std::size_t evaluations,
             Effort& effort, const std::function<bool(double)>& go_on) {
  Squares squares;
  bool stopped = false;
  std::size_t steps = 0;
  const Objective objective{.evaluate =
                                [&](std::span<float> gradient, std::span<float> curvature) {
                                  const double loss = cross_entropy(net, data, gradient);
                                  guess_curvature(net, loss, curvature);
                                  return loss +
                                         penalise(net, penalty, squares, gradient, curvature);
                                },
                            .go_on =
                                [&] {
                                  stopped = !go_on(gradient_work(net, data.rows()));
                                  if (stopped) return false;
                                  if (++steps % steps_between_drops != 0 || penalty.sparsity == 0)
                                    return true;
                                  // Only a much smaller network repays the loss of the optimiser's
                                  // memory.
                                  Perceptron smaller = net;
                                  drop_dead(smaller);
                                  return 5 * smaller.weights.size() > 4 * net.weights.size();
                                }};
  for (std::size_t spent = 0;;) {
    const Descent descent =
        minimise(objective, net.weights, {evaluations - spent, tolerance, memory_for(data.rows())});
    spent += descent.evaluations;
    effort.evaluations += descent.evaluations;
    effort.work += static_cast<double>(descent.evaluations) * gradient_work(net, data.rows());
    if (penalty.sparsity > 0 && !stopped) drop_dead(net);
    if (stopped || descent.settled || spent >= evaluations) return descent.cost;
  }
}

}  // namespace skerry::memetic
