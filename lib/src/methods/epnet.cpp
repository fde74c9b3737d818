#include "methods/built_in.hpp"

#include <algorithm>
#include <limits>

#include "base/resources.hpp"
#include "methods/budget_cost.hpp"
#include "methods/descent.hpp"
#include "methods/epnet/trainer.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/methods/preparation.hpp"

namespace skerry {
namespace {

using epnet::Member;

/// Each neuron is a layer, and a model file holds at most 100 layers.
constexpr std::size_t most_hidden = 99;
constexpr std::size_t rows_per_thread = 2048;

void check(const Settings& settings) {
  for (const auto& [low, high] : {std::pair("first-hidden-min", "first-hidden-max"),
                                  {"first-hidden-max", "max-hidden"},
                                  {"min-rate", "learning-rate"},
                                  {"learning-rate", "max-rate"}}) {
    if (settings.real(low) > settings.real(high))
      throw InputError("setting '{}' must not be above '{}'", low, high);
  }
}

/// Refuses now what the networks might otherwise grow into after hours.
void check_size(const Job& job) {
  const std::vector<Layer> hidden(job.settings.count("max-hidden"), {1, Activation::logistic});
  const std::size_t weights =
      starting_network(job, hidden, Activation::logistic, true).stored_weights();
  require_memory(static_cast<double>(job.settings.count("population") * weights * sizeof(double)),
                 "the population");
}

double mean_error(const std::vector<Member>& population) {
  double sum = 0;
  for (const Member& member : population) sum += member.error;
  return sum / static_cast<double>(population.size());
}

Trained evolve(const Job& job) {
  const Settings& settings = job.settings;
  Trained trained;
  Progress progress{0, std::numeric_limits<double>::infinity()};
  Budget& budget = *job.budget;
  // The final training is left a fifth of the budget, or as much of that as it can use.
  std::uint64_t reserve =
      std::min<std::uint64_t>(budget.left() / 5, settings.count("final-epochs"));
  const auto running = [&] { return trained.stop != Stop::interrupted && budget.left() > reserve; };
  epnet::Trainer trainer(job, [&] {
    if (running() && !job.observer(progress)) trained.stop = Stop::interrupted;
    if (!running()) return false;
    ++trained.evaluations;
    budget.spend(1);
    return true;
  });

  std::vector<Member> population;
  while (population.size() < settings.count("population") && running()) {
    population.push_back(trainer.founder(population.size()));
    epnet::rank(population);
    progress.cost = population.front().error;
  }

  const epnet::Operators operators = trainer.operators();
  Rng rng = job.rng.fork("parents");
  std::vector<double> mean_errors;
  for (; running(); ++progress.step) {
    const Member& best = population.front();
    progress.cost = best.error;
    trained.trace.points.push_back({progress.step, best.network.hidden_neurons(),
                                    epnet::error_of(best.network, job.training), best.error});
    mean_errors.push_back(mean_error(population));
    if (epnet::has_converged(mean_errors, settings.count("window"), settings.real("min-gain")))
      break;
    if (progress.step == settings.count("max-generations")) {
      trained.stop = Stop::capped;
      break;
    }
    epnet::breed(population, epnet::select_rank(population.size(), rng), operators);
    epnet::rank(population);
  }
  reserve = 0;
  trained.network = trainer.finish(population.front());
  record_cost(job, trained.network);
  if (trained.stop == Stop::capped && budget.left() == 0) trained.stop = Stop::finished;
  return trained;
}

Trained train(const Job& job) {
  check_size(job);
  Trained trained;
  // Only passes over all rows can use the threads, since each batch waits for the one before it.
  with_team(std::min(available_threads(), 1 + job.training.rows() / rows_per_thread),
            [&] { trained = evolve(job); });
  return trained;
}

std::vector<Setting> own_settings() {
  constexpr std::size_t many = 10'000'000;
  return {
      count_setting("population", 20, 2, 10'000, "networks that evolve"),
      count_setting("first-hidden-min", 2, 1, most_hidden, "fewest hidden neurons at the start"),
      count_setting("first-hidden-max", 8, 1, most_hidden, "most hidden neurons at the start"),
      count_setting("max-hidden", 16, 1, most_hidden, "no split goes beyond this many neurons"),
      real_setting("start-range", 0.5, 1e-9, 1000, "new weights start within this of zero"),
      count_setting("first-epochs", 200, 1, many, "epochs in a stage of the first training"),
      count_setting("later-epochs", 50, 1, many, "epochs in a stage of a child's training"),
      count_setting("stages", 2, 1, 1000, "most stages of one training"),
      count_setting("final-epochs", 500, 0, many, "epochs on training and validation rows"),
      count_setting("batch-rows", 32, 1, many, "most rows between two updates of the weights"),
      real_setting("momentum", 0.5, 0, 0.999, "share of an update that the next one repeats"),
      real_setting("max-step", 0.25, 1e-9, 1e6, "the step of one batch is cut to this length"),
      real_setting("learning-rate", 0.25, 1e-9, 1000, "first step on half a row's squared error"),
      real_setting("min-rate", 0.1, 1e-9, 1000, "least learning rate"),
      real_setting("max-rate", 0.75, 1e-9, 1000, "largest learning rate"),
      real_setting("rate-step", 0.05, 0, 1000, "the rate rises or drops by this at a check"),
      count_setting("check-every", 20, 1, many, "epochs between checks of the training error"),
      real_setting("significant", 1, 0, 100, "percent by which a success lowers the error"),
      count_setting("temperatures", 5, 0, 1000, "temperatures of annealing, each half the last"),
      count_setting("moves", 50, 1, many, "annealing moves at each temperature"),
      real_setting("temperature", 1, 1e-9, 1000, "first temperature"),
      real_setting("move-size", 0.1, 1e-9, 1000, "deviation of a weight's annealing move"),
      count_setting("mutated-connections", 3, 1, many, "most connections deleted or added at once"),
      real_setting("split-range", 0.5, 0, 1000, "a split's alpha is within this of zero"),
      real_setting("min-gain", 0.01, 0, 100, "stop once a window lowers the mean error by less"),
      count_setting("window", 10, 1, many, "generations over which that gain is measured"),
      count_setting("max-generations", 500, 1, many, "stop after this many generations"),
  };
}

}  // namespace

Method epnet_method() {
  return {"epnet", "evolutionary programming of neurons and connections, with backpropagation",
          with_data_settings(own_settings(), Scaling::unit, 1.0 / 3), train, check};
}

}  // namespace skerry
