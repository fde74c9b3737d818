#include "skerry/methods/ga.hpp"

#include <array>
#include <cmath>

#include "skerry/base/error.hpp"
#include "skerry/kernel/verify.hpp"
#include "skerry/methods/chromosome.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/methods/workload.hpp"
#include "skerry/search/genetic.hpp"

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
  return with_data_settings(std::move(settings), Scaling::unit, 0);
}

void check(const Settings& settings) {
  if (settings.count("elites") >= settings.count("population")) {
    throw InputError("setting 'elites' ({}) must be below 'population' ({})",
                     settings.count("elites"), settings.count("population"));
  }
}

Loss as_logistic(Loss loss) {
  return {loss.error, loss.squared / 4};
}

/// Eq. 10, with a weight of its own for each of the two sizes.
Objective fitness(const Evaluator& evaluator, Chromosome chromosome, const Settings& settings) {
  const auto price = [&](std::string_view weight, std::size_t of) {
    return chromosome.switches && of > 0 ? settings.real(weight) / static_cast<double>(of) : 0;
  };
  return [&evaluator, chromosome, per_input = price("input-penalty", chromosome.shape.inputs),
          per_neuron = price("neuron-penalty", chromosome.shape.hidden)](std::span<Scored> batch) {
    thread_local std::array<Expressed, largest_batch> expressed;
    std::array<Candidate, largest_batch> candidates;
    for (std::size_t at = 0; at < batch.size(); ++at) {
      expressed[at].read(chromosome, batch[at].genes);
      candidates[at] = expressed[at].candidate();
    }
    evaluator.evaluate(std::span(candidates).first(batch.size()));
    for (std::size_t at = 0; at < batch.size(); ++at) {
      const Loss loss = as_logistic(candidates[at].loss);
      batch[at].cost = std::sqrt(loss.squared) + loss.error +
                       per_input * static_cast<double>(expressed[at].inputs()) +
                       per_neuron * static_cast<double>(expressed[at].neurons());
    }
  };
}

/// Breeds until one of the paper's four rules, or the observer, says to stop.
Stop evolve(GeneticSearch& search, const Job& job, std::vector<TracePoint>& history) {
  const std::size_t hidden = job.settings.count("hidden");
  const std::size_t last = job.settings.count("max-generations");
  const std::size_t window = job.settings.count("stall-generations");
  const double limit = job.settings.real("fitness-limit");
  const double tolerance = job.settings.real("function-tolerance");
  for (std::size_t generation = 0;; ++generation) {
    const double best = search.cost(search.best());
    history.push_back({generation, hidden, best, best});
    if (generation == last || best <= limit || has_stalled(history, window, tolerance)) {
      return Stop::finished;
    }
    if (!job.observer({generation, best})) return Stop::interrupted;
    search.step();
  }
}

Trained train(const Job& job) {
  const Settings& settings = job.settings;
  const Evaluator evaluator(job.training, {.low_target = -1});
  const Chromosome chromosome{evaluator.shape(settings.count("hidden")),
                              settings.has("input-penalty")};
  const Workload workload(evaluator, settings.count("population"), chromosome.shape.hidden);
  const GeneticPlan plan{.population = settings.count("population"),
                         .elites = settings.count("elites"),
                         .crossover_share = settings.real("crossover-share"),
                         .mutation_rate = settings.real("mutation-rate"),
                         .gene_range = settings.real("gene-range"),
                         .exact_midpoint = settings.text("crossover") == "midpoint",
                         .threads = workload.search_threads};
  GeneticSearch search(plan, chromosome.genes(), fitness(evaluator, chromosome, settings), job.rng);
  Trained trained;
  with_team(workload.threads, [&] { trained.stop = evolve(search, job, trained.trace.points); });

  Expressed winner;
  winner.read(chromosome, search.genes(search.best()));
  trained.network = winner.network(chromosome, search.genes(search.best()));
  trained.evaluations = search.evaluations();
  const Loss loss = evaluator.evaluate(winner.candidate().weights, winner.neurons());
  verify_loss(evaluator, trained.network, as_logistic(loss));
  return trained;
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
