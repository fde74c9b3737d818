#include "methods/built_in.hpp"

#include <functional>
#include <optional>
#include <utility>

#include "methods/de_family.hpp"
#include "methods/narrowing.hpp"
#include "optim/archipelago.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/train/penalty.hpp"
#include "skerry/train/problem.hpp"
#include "train/adaptive_mu.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_generations = 1'000'000'000;
/// About a hundredth of a second: how long Ctrl-C or a time limit may go unnoticed.
constexpr std::size_t work_between_observations = 1'000'000'000;
/// Without patience to end them, this many rounds share the budget.
constexpr std::uint64_t rounds_in_budget = 10;

Settings declare(const std::vector<Setting>& penalty) {
  std::vector<Setting> settings = {
      count_setting("islands", 3, 1, 1024, "populations; 1 never migrates or grows"),
      count_setting("population", 30, 4, 1'000'000, "networks on each island"),
      count_setting("hidden", 1, 1, 4096, "hidden neurons on the first island"),
      count_setting("max-hidden", 64, 1, 4096, "hidden neurons that no island may exceed"),
      count_setting("hidden-layers", 1, 1, 2,
                    "with 2, 'hidden' and 'max-hidden' count the neurons of each"),
      count_setting("max-generations", 100'000, 1, most_generations,
                    "cap on a run that need not spend its whole budget"),
      choice_setting("stop", "converged", {"converged", "budget"},
                     "the run ends when it no longer grows, or only at 'max-evaluations'"),
      choice_setting("optimizer", "de", {"de", "jde", "l-shade"},
                     "what evolves each island; only de reads the next four settings"),
      strategy_setting(),
      crossover_setting(),
      real_setting("mutation-factor", 0.3, 0, 2, "F, the weight of the donors' difference"),
      real_setting("crossover-rate", 0.7, 0, 1, "Cr, the chance that a gene is the mutant's"),
      choice_setting(
          "migration", "upward", {"upward", "ring", "full"},
          "each island sends to the next, the widest also to the narrowest, or each to each"),
      count_setting("migrants", 5, 0, 1'000'000,
                    "networks that one island sends to another, which always keeps its best"),
      count_setting("migrate-every", 50, 1, most_generations, "generations between migrations"),
      count_setting("validate-every", 10, 1, most_generations, "generations between checks"),
      count_setting("patience", 20, 0, most_generations,
                    "checks without gain after which an island has converged; with 0, ten rounds "
                    "share any budget"),
      choice_setting(
          "converge", "each", {"each", "together"},
          "a round ends once each island has run out of patience, or all have at the same check"),
      choice_setting("grow-on", "validation", {"validation", "training", "never"},
                     "the cost by which the smallest island is judged worst"),
      real_setting("error-scale", 100, 0, 1e6, "multiplies the mean squared error"),
      real_setting("start-range", 1, 1e-6, 1e6, "weights start within this of zero"),
  };
  settings.insert(settings.end(), penalty.begin(), penalty.end());
  return with_data_settings(std::move(settings), Scaling::unit, 1.0 / 3);
}

bool adapts_mu(const Settings& settings) {
  return settings.has("adapt-mu") && settings.text("adapt-mu") == "yes";
}

void check(const Settings& settings) {
  if (adapts_mu(settings) && settings.real("mu") == 0) {
    throw InputError("setting 'adapt-mu' multiplies 'mu', which must then be above 0");
  }
  if (settings.count("max-evaluations") == 0) {
    if (settings.text("stop") == "budget") {
      throw InputError("setting 'stop' is budget, so 'max-evaluations' must be above 0");
    }
    if (settings.text("optimizer") == "l-shade") {
      throw InputError(
          "l-shade shrinks its population over the budget, so 'max-evaluations' must be above 0");
    }
  }
  const std::size_t largest = settings.count("hidden") + settings.count("islands") - 1;
  if (largest > settings.count("max-hidden")) {
    throw InputError(
        "settings 'hidden' and 'islands' give the last island {} neurons, but 'max-hidden' is {}",
        largest, settings.count("max-hidden"));
  }
}

IslandPlan read_plan(const Settings& settings) {
  const std::string& grow_on = settings.text("grow-on");
  const std::string& migration = settings.text("migration");
  const std::uint64_t budget = settings.count("max-evaluations");
  const bool timed_rounds = budget > 0 && settings.count("patience") == 0;
  return {.islands = settings.count("islands"),
          .hidden = settings.count("hidden"),
          .max_hidden = settings.count("max-hidden"),
          .max_generations = settings.count("max-generations"),
          .migrants = std::min(settings.count("migrants"), settings.count("population")),
          .migrate_every = settings.count("migrate-every"),
          .validate_every = settings.count("validate-every"),
          .patience = settings.count("patience"),
          .converge_together = settings.text("converge") == "together",
          .grow_on = grow_on == "validation" ? GrowOn::validation
                     : grow_on == "training" ? GrowOn::training
                                             : GrowOn::never,
          .topology = migration == "upward" ? Topology::upward
                      : migration == "ring" ? Topology::ring
                                            : Topology::full,
          .spend_budget = timed_rounds || settings.text("stop") == "budget",
          .round_evaluations = timed_rounds ? (budget - 1) / rounds_in_budget + 1 : 0};
}

/// The penalty is mu times beta.
struct WeightPenalty {
  double mu = 0;
  std::optional<double> w0;
  AdaptiveMu rule;

  explicit WeightPenalty(const Settings& settings) {
    if (settings.has("mu")) mu = settings.real("mu");
    if (settings.has("w0")) w0 = settings.real("w0");
  }

  /// Eq. 13 or 12.
  double beta(std::span<const float> weights) const {
    return w0 ? weight_elimination(weights, *w0) : weight_decay(weights);
  }

  /// Returns whether mu changed.
  bool adapt(std::span<const float> weights, double training_cost, bool gained) {
    const double before = std::exchange(mu, rule.next(mu, beta(weights), training_cost, gained));
    return mu != before;
  }
};

/// Eq. 9 to 11: the percentage misclassified, the mean squared error, and the penalty. The cost
/// refers to `penalty`, and so follows its changes.
Cost read_cost(const Settings& settings, const WeightPenalty& penalty) {
  Cost cost{.error_scale = settings.real("error-scale")};
  if (penalty.mu > 0) {
    cost.penalty = [&](std::span<const float> weights) {
      return penalty.mu * penalty.beta(weights);
    };
  }
  return cost;
}

Trained train(const Job& job) {
  const Settings& settings = job.settings;
  IslandPlan plan = read_plan(settings);
  if (adapts_mu(settings) && job.validation.rows() == 0) {
    throw InputError("setting 'adapt-mu' needs validation rows; raise 'validation-share'");
  }
  WeightPenalty penalty(settings);
  Problem problem(job, {.hidden = plan.hidden, .hidden_layers = settings.count("hidden-layers")},
                  read_cost(settings, penalty));
  const std::size_t members = settings.count("population");
  const std::size_t networks = plan.islands * members;
  const std::size_t largest = plan.hidden + plan.islands - 1;
  Batch::check_size(networks, problem.dimension(largest));
  plan.observe_every = 1 + work_between_observations / problem.work(networks, largest);

  const auto new_island = [&](std::size_t hidden) {
    Batch::check_size(networks, problem.dimension(hidden));
    // An island cannot know how long it will last, so it plans for an equal share of what is left.
    return make_de(settings.text("optimizer"), settings, problem.dimension(hidden),
                   job.budget->left() / plan.islands, job.rng.fork(hidden));
  };
  const auto validate = [&](std::span<const float> genes) {
    return problem.validation_cost(genes);
  };
  IslandProblem islands{problem, validate, new_island, job.observer};
  if (adapts_mu(settings)) islands.adapt_cost = std::bind_front(&WeightPenalty::adapt, &penalty);
  if (plan.topology != Topology::upward) {
    islands.narrow = Narrowing(job.training, settings.count("hidden-layers"));
  }
  IslandResult result;
  with_team(problem.threads(networks, largest), [&] { result = evolve_islands(plan, islands); });
  return {problem.network(result.genes), problem.evaluations(), result.stop,
          std::move(result.trace)};
}

Setting mu(double value) {
  return real_setting("mu", value, 0, 1e6, "weight of the penalty in the cost");
}

Setting adapt_mu() {
  return choice_setting(
      "adapt-mu", "no", {"no", "yes"},
      "whether mu, from its start, rises while the networks overfit and falls otherwise");
}

}  // namespace

Method island_de() {
  return {"island-de", "differential evolution on islands that grow the hidden layer", declare({}),
          train, check};
}

Method island_de_wd() {
  return {"island-de-wd", "island-de with weight decay", declare({mu(0.001), adapt_mu()}), train,
          check};
}

Method island_de_we() {
  const Setting w0 =
      real_setting("w0", 10, 1e-6, 1e6, "the size from which a weight counts as kept");
  return {"island-de-we", "island-de with weight elimination", declare({mu(0.001), w0, adapt_mu()}),
          train, check};
}

}  // namespace skerry
