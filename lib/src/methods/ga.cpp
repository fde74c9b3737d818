#include "methods/built_in.hpp"

#include <cmath>

#include "optim/genetic.hpp"
#include "skerry/base/error.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/train/problem.hpp"

namespace skerry {
namespace {

Settings declare(const std::vector<Setting>& penalties) {
  std::vector<Setting> settings = {
      count_setting("population", 100, 4, 1'000'000, "chromosomes"),
      count_setting("hidden", 3, 1, 4096, "hidden neurons in a chromosome"),
      count_setting("elites", 3, 1, 1'000'000, "best chromosomes that pass on unchanged"),
      real_setting("crossover-share", 0.9, 0, 1, "share of the others that has two parents"),
      choice_setting("crossover", "midpoint", {"midpoint", "random"},
                     "the child is the midpoint, or a random point on the way there"),
      real_setting("mutation-rate", 0.01, 0, 1, "the chance that a mutant's gene is redrawn"),
      real_setting("gene-range", 10, 1e-6, 1e6, "genes are drawn within this of zero"),
      count_setting("max-generations", 600, 1, 10'000'000, "stop after this many generations"),
      real_setting("fitness-limit", 0, 0, 1e6, "stop once the best fitness is at most this"),
      count_setting("stall-generations", 0, 0, 10'000'000,
                    "window of the stall rule; the paper's is 200, and 0 turns it off"),
      real_setting("function-tolerance", 0.01, 0, 1, "the mean relative change that is a stall"),
  };
  settings.insert(settings.end(), penalties.begin(), penalties.end());
  return with_data_settings(std::move(settings), Scaling::unit, std::nullopt);
}

void check(const Settings& settings) {
  if (settings.count("elites") >= settings.count("population")) {
    throw InputError("setting 'elites' ({}) must be below 'population' ({})",
                     settings.count("elites"), settings.count("population"));
  }
}

/// Eq. 10, with a weight of its own for each of the two sizes.
Cost fitness(const Job& job) {
  const auto price = [&](std::string_view weight, std::size_t of) {
    return job.settings.has(weight) && of > 0 ? job.settings.real(weight) / static_cast<double>(of)
                                              : 0;
  };
  const double per_input = price("input-penalty", job.training.inputs());
  const double per_neuron = price("neuron-penalty", job.settings.count("hidden"));
  return {.formula = [=](const Performance& one) {
    return std::sqrt(one.squared_error) + one.error + per_input * static_cast<double>(one.inputs) +
           per_neuron * static_cast<double>(one.hidden);
  }};
}

/// The paper's four rules for stopping.
Problem::StopRule stop_rule(const Settings& settings) {
  const std::size_t last = settings.count("max-generations");
  const std::size_t window = settings.count("stall-generations");
  const double limit = settings.real("fitness-limit");
  const double tolerance = settings.real("function-tolerance");
  return [=](std::span<const TracePoint> history) {
    return history.back().step == last || history.back().training_cost <= limit ||
           has_stalled(history, window, tolerance);
  };
}

Trained train(const Job& job) {
  const Settings& settings = job.settings;
  const Dataset no_validation;
  Problem problem({job.training, no_validation, settings, job.rng, job.observer, job.budget},
                  {settings.count("hidden"), Activation::logistic, settings.has("input-penalty")},
                  fitness(job));
  GeneticAlgorithm search({.population = settings.count("population"),
                           .elites = settings.count("elites"),
                           .crossover_share = settings.real("crossover-share"),
                           .mutation_rate = settings.real("mutation-rate"),
                           .gene_range = settings.real("gene-range"),
                           .exact_midpoint = settings.text("crossover") == "midpoint"},
                          problem.dimension(), job.rng);
  return problem.solve(search, stop_rule(settings));
}

}  // namespace

bool has_stalled(std::span<const TracePoint> history, std::size_t window, double tolerance) {
  if (window == 0 || history.size() <= window) return false;
  const double now = history.back().training_cost;
  const double change = std::abs(history[history.size() - 1 - window].training_cost - now);
  return change / (static_cast<double>(window) * std::max(1.0, std::abs(now))) <= tolerance;
}

Method ga() {
  return {"ga", "a genetic algorithm on the weights of a fixed network", declare({}), train, check};
}

Method ga_switch() {
  return {"ga-switch", "ga with genes that switch inputs and neurons off",
          declare({real_setting("input-penalty", 0.01, 0, 1e6, "cost of keeping every input"),
                   real_setting("neuron-penalty", 0.01, 0, 1e6, "cost of keeping every neuron")}),
          train, check};
}

}  // namespace skerry
