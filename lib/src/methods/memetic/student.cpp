#include "methods/memetic/student.hpp"

#include <algorithm>
#include <numbers>

#include "base/log_sum.hpp"
#include "optim/lbfgs.hpp"
#include "skerry/stats/t_test.hpp"
#include "skerry/train/pruning.hpp"
#include "train/surgeon.hpp"

namespace skerry::memetic {

Network new_student(const Teacher& teacher, const Dataset& data, std::size_t most_hidden,
                    const Recipe& recipe, Rng rng) {
  const std::size_t usual = recipe.width + recipe.student_weights / (data.inputs() + recipe.width);
  const std::size_t fresh = std::min(most_hidden, std::max(usual, 2 * outputs_for(data)));
  const auto second = static_cast<std::size_t>(recipe.second_layer * static_cast<double>(fresh));
  const std::size_t heirs = teacher.champion.hidden_neurons();
  const float share = teacher.shares[Teacher::sparse];
  const bool inherits = share > 0 && recipe.shortcuts && fresh + heirs <= most_hidden;
  Network student = new_network(data, fresh - second + (inherits ? heirs : 0), second,
                                recipe.shortcuts, recipe.gain, rng);
  if (inherits) graft(student, teacher.champion, share);
  if (teacher.shares[Teacher::broad] == 0) {
    std::vector<bool> read(data.inputs());
    for (const Teacher::Fold& fold : teacher.folds) {
      for (const auto kind : {Teacher::linear, Teacher::sparse}) {
        for (const std::size_t input : fold.networks[kind].inputs)
          read[input] = read[input] || teacher.shares[kind] > 0;
      }
    }
    keep_inputs(student, read);
  }
  return student;
}

void prune_and_train(Wiring& wiring, const Dataset& data, Limits limits, float ridge,
                     Workshop& shop) {
  const Recipe& recipe = shop.recipe;
  Surgeon surgeon(wiring, curvature(wiring, data, recipe.block, recipe.probe_rows), ridge);
  surgeon.keep_columns(data.columns, limits.columns);
  surgeon.keep_weights(limits.weights);
  surgeon.finish();

  const auto evaluate = [&](std::span<float> gradient) {
    double cost = loss_and_gradient(wiring, data, gradient);
    for (std::size_t at = 0; at < wiring.size(); ++at) {
      const float weight = wiring.links()[at].source == 0 ? 0 : wiring.weights[at];
      gradient[at] += ridge * weight;
      cost += ridge * weight * weight / 2;
    }
    return cost;
  };
  const auto precondition = [&](std::span<float> vector) { surgeon.precondition(vector); };
  // Without its first steps, a network that is stopped early would not recover from the cut.
  const auto go_on = [&shop, steps = 0]() mutable { return ++steps <= 2 || shop.go_on(); };
  const std::size_t gradients = shop.allow(recipe.step_work / std::sqrt(wiring.size()), 4);
  if (gradients == 0) return;
  const DescentPlan plan{gradients, recipe.tolerance};
  shop.spend(minimise({evaluate, precondition, go_on}, wiring.weights, plan).evaluations);
}

std::vector<Wiring> prune_stepwise(Network student, const Dataset& lessons, Limits limits,
                                   float ridge, Workshop& shop) {
  // One step down, which does not pass over the limit.
  const auto fewer = [&](std::size_t count, std::size_t limit) {
    const auto size = static_cast<double>(count);
    const double kept = std::max(0.5, shop.recipe.kept - size / shop.recipe.large);
    return std::max(static_cast<std::size_t>(kept * size), count > limit ? limit : 0);
  };
  // The surgeon is slow on thousands of inputs.
  if (shop.stopped) keep_inputs(student, shop.recipe.block);
  std::vector<Wiring> sizes;
  std::size_t columns = columns_read(student, lessons.columns);
  // A linear student is small enough to be worth keeping whole.
  std::size_t weights =
      student.hidden_neurons() == 0 ? SIZE_MAX : fewer(student.weight_count(), limits.weights);
  for (Wiring wiring(student); wiring.size() > wiring.outputs();) {
    // Columns go first, while there are weights enough to make up for them.
    const Limits next = columns > limits.columns ? Limits{.columns = fewer(columns, limits.columns)}
                                                 : Limits{.weights = weights};
    columns = std::min(columns, next.columns);
    prune_and_train(wiring, lessons, next, ridge, shop);
    weights = fewer(wiring.size(), limits.weights);
    if (columns <= limits.columns && wiring.size() <= limits.weights) sizes.push_back(wiring);
  }
  std::ranges::reverse(sizes);
  return sizes;
}

std::size_t choose_size(std::span<const Standing> sizes, const Dataset& data, double teacher_loss,
                        double price, const Recipe& recipe) {
  price *= std::min(1.0, constant_loss(data) / recipe.usual_loss);
  auto chosen = std::ranges::min_element(sizes, {}, [&](const Standing& size) {
    // A regression's loss has no scale of its own, so only its ratios count.
    const double loss = data.is_regression()
                            ? recipe.usual_loss * portable_log(teacher_loss + size.distance)
                            : size.distance;
    return loss + price * portable_log(static_cast<double>(size.weights)) / std::numbers::ln2;
  });
  // What is learnt from one season is the first thing to fail in the next, and neighbouring rows
  // are one piece of evidence. So a larger network must be clearly better over stretches of time.
  const auto is_as_good = [&](const Standing& size) {
    std::vector<double> losses = size.stretch_losses;
    std::ranges::transform(losses, chosen->stretch_losses, losses.begin(), std::minus());
    const Summary worse = summarize(losses);
    return size.weights > outputs_for(data) && worse.mean <= teacher_loss + chosen->distance &&
           worse.mean <= 2 * worse.deviation / std::sqrt(losses.size());
  };
  if (chosen->stretch_losses.size() > 1 && price > 0)
    chosen = std::find_if(sizes.begin(), chosen, is_as_good);
  return chosen - sizes.begin();
}

}  // namespace skerry::memetic
