#include "methods/built_in.hpp"

#include "methods/connections.hpp"
#include "optim/evolutionary_programming.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/train/problem.hpp"

namespace skerry {
namespace {

Trained train(const Job& job) {
  const Settings& settings = job.settings;
  const Shape shape{job.training.inputs(), settings.count("hidden"), job.training.classes()};
  const auto size_cost = [shape, price = settings.real("size-weight")](auto genes) {
    return price * connected_share(shape, genes);
  };
  Problem problem(job, {shape.hidden, Activation::logistic},
                  {.error_scale = 100 * settings.real("squared-weight"), .penalty = size_cost});
  EvolutionaryProgramming search({.population = settings.count("population"),
                                  .opponents = settings.count("opponents"),
                                  .mutation_rate = settings.real("mutation-rate"),
                                  .first_step = settings.real("first-step"),
                                  .least_weight = settings.real("least-weight")},
                                 problem.dimension(), job.rng);

  const std::size_t last = settings.count("max-generations");
  const std::size_t patience = settings.count("patience");
  Trained trained = problem.solve(search, [=](std::span<const TracePoint> history) {
    const TracePoint& now = history.back();
    return now.step == last ||
           (now.step >= patience &&
            history[now.step - patience].validation_cost == now.validation_cost);
  });
  if (trained.trace.points.back().step == last && job.budget->left() > 0) {
    trained.stop = Stop::capped;
  }
  trained.network = live_part(std::move(trained.network));
  return trained;
}

}  // namespace

Method mgnn() {
  return {"mgnn", "grows connections and weights from an empty network, by mutation alone",
          with_data_settings(
              {
                  count_setting("population", 100, 1, 1'000'000, "parents, each with one child"),
                  count_setting("hidden", 10, 1, 4096, "hidden neurons that may be connected"),
                  real_setting("mutation-rate", 0.05, 1e-6, 1, "the chance that a weight moves"),
                  real_setting("first-step", 1, 0, 1000, "deviation of a move, until it adapts"),
                  real_setting("least-weight", 0.05, 0, 1000,
                               "a weight that moves to within this of zero is removed"),
                  count_setting("opponents", 10, 1, 1000, "bouts of each network in a tournament"),
                  real_setting("squared-weight", 0.7, 0, 1000,
                               "cost of each hundredth of mean squared error"),
                  real_setting("size-weight", 0.3, 0, 1e6, "cost of having every connection"),
                  count_setting("patience", 200, 1, 10'000'000,
                                "stop after this many generations without a validation record"),
                  count_setting("max-generations", 5000, 1, 10'000'000,
                                "stop after this many generations"),
              },
              Scaling::unit, 1.0 / 3),
          train};
}

}  // namespace skerry
