#include "methods/built_in.hpp"

#include <algorithm>

#include "methods/budget_cost.hpp"
#include "methods/connections.hpp"
#include "methods/descent.hpp"
#include "optim/tabu_annealing.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/kernel/gradient.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/train/problem.hpp"

namespace skerry {
namespace {

constexpr std::size_t most_genes = 10'000'000;

/// The first phase, which returns the best network that it ever scored.
Trained anneal(const Job& job, Shape shape) {
  const Settings& settings = job.settings;
  const double size_share = settings.real("size-share");
  Problem problem(
      job, {shape.hidden, Activation::tanh},
      {.penalty = [=](auto genes) { return 100 * size_share * connected_share(shape, genes); },
       .formula = [=](const Performance& one) { return 100 * (1 - size_share) * one.error; }});
  TabuAnnealing search(
      {.neighbours = settings.count("neighbours"),
       .flip_rate = settings.real("flip-rate"),
       .move_range = settings.real("move-range"),
       .start_range = settings.real("start-range"),
       .temperature = settings.real("temperature"),
       .cooling = settings.real("cooling"),
       .cool_every = settings.count("cool-every")},
      {connection_genes(shape), [=](auto genes) { return has_path(shape, genes); }}, job.rng);

  const std::size_t last = settings.count("max-generations");
  const std::size_t warm_up = settings.count("warm-up");
  const std::size_t check_every = settings.count("check-every");
  const double max_loss = settings.real("max-loss");
  // The descent is left a quarter of the budget, or as much of that as it can use.
  const std::uint64_t reserve =
      std::min<std::uint64_t>(job.budget->left() / 4, settings.count("max-epochs") + 1);
  Trained trained;
  double least = HUGE_VAL;
  with_team(problem.threads(settings.count("neighbours"), shape.hidden), [&] {
    for (std::size_t step = 0;; ++step) {
      Batch& batch = search.ask();
      problem.evaluate(batch);
      search.tell(batch);
      const double cost = search.best().costs[0];
      const bool ends = step == last || job.budget->left() < reserve + settings.count("neighbours");
      if (step % check_every == 0 || ends) {
        const double validation = problem.validation_cost(search.best()[0]);
        trained.trace.points.push_back({step, shape.hidden, cost, validation});
        if (step >= warm_up) least = std::min(least, validation);
        if (ends || generalisation_loss({{}, validation, least}) > max_loss) return;
      }
      if (!job.observer({step, cost})) break;
    }
    trained.stop = Stop::interrupted;
  });
  trained.network = live_part(problem.network(search.best()[0]));
  trained.evaluations = problem.evaluations();
  return trained;
}

/// The second phase, in which the masks keep the topology as it is.
Trained backpropagate(const Job& job, Network annealed) {
  const Settings& settings = job.settings;
  // Annealing reads only the largest output, so the outputs' activation is still free.
  annealed.layers.back().activation = Activation::logistic;
  // Its weights have wandered until most units are saturated, and those have no slope.
  const Network start = shrunk(annealed, settings.real("descent-range"));
  const double rate = settings.real("learning-rate") * static_cast<double>(job.training.rows());
  const auto stops = [max_loss = settings.real("max-loss")](const DescentCheck& now) {
    return generalisation_loss(now) > max_loss;
  };
  Trained trained = descend(job, start,
                            {.step = MomentumStep{rate, settings.real("momentum")},
                             .check_every = settings.count("check-every"),
                             .stops = stops,
                             .batch_rows = settings.count("batch-rows")});
  // A descent that is cut short may not have won back what the shrinking lost.
  const Dataset& judge = job.validation.rows() > 0 ? job.validation : job.training;
  const auto loss = [&](const Network& network) {
    return loss_and_gradient(network, network.flat_weights(), judge, Loss::squared_error, {});
  };
  if (loss(annealed) < loss(trained.network)) {
    trained.network = std::move(annealed);
    record_cost(job, trained.network);
  }
  return trained;
}

Trained train(const Job& job) {
  const Shape shape{job.training.inputs(), job.settings.count("hidden"), job.training.classes()};
  if (const std::size_t genes = shape.weights() * job.settings.count("neighbours");
      genes > most_genes) {
    throw InputError(
        "the neighbours have {} weights in all, over the limit of {}; lower the setting "
        "'neighbours' or 'hidden'",
        genes, most_genes);
  }
  Trained trained = anneal(job, shape);
  if (trained.stop == Stop::interrupted || job.budget->left() == 0) return trained;

  // The epochs are numbered on from the last generation.
  const std::size_t generations = trained.trace.points.back().step;
  Job rest = job;
  rest.observer = [&](const Progress& now) {
    return job.observer({generations + now.step, now.cost});
  };
  Trained finished = backpropagate(rest, std::move(trained.network));
  finished.evaluations += trained.evaluations;
  for (TracePoint& point : finished.trace.points) point.step += generations;
  finished.trace.points.insert(finished.trace.points.begin(), trained.trace.points.begin(),
                               trained.trace.points.end());
  return finished;
}

}  // namespace

Method tabu_annealing() {
  return {
      "tabu-annealing", "annealing chooses the connections, and backpropagation the final weights",
      with_data_settings(
          {
              count_setting("hidden", 10, 1, 4096, "hidden neurons that may be connected"),
              real_setting("size-share", 0.5, 0, 1,
                           "the connections' share of the cost; the rest is the error's"),
              count_setting("neighbours", 20, 1, 100'000, "networks weighed in each generation"),
              real_setting("flip-rate", 0.2, 0, 0.5, "the chance that a connection is switched"),
              real_setting("move-range", 1, 1e-9, 1000, "each weight moves by up to this"),
              real_setting("start-range", 1, 1e-9, 1000, "weights start within this of zero"),
              real_setting("temperature", 1, 0, 1e6, "the first temperature"),
              real_setting("cooling", 0.9, 0, 1, "the factor by which it falls"),
              count_setting("cool-every", 10, 1, 10'000'000, "generations at each temperature"),
              count_setting("warm-up", 300, 0, 10'000'000,
                            "generations before validation can stop the search"),
              count_setting("max-generations", 1000, 1, 10'000'000,
                            "end the search after this many generations"),
              real_setting("descent-range", 1, 1e-9, 1e18,
                           "before descent, each layer is scaled down to within this of zero"),
              real_setting("learning-rate", 0.001, 1e-12, 1000,
                           "step on the squared error summed over a batch"),
              real_setting("momentum", 0.7, 0, 0.999, "share of the last step that is repeated"),
              count_setting("batch-rows", 128, 1, 1'000'000'000, "rows in each step of descent"),
              count_setting("max-epochs", 5000, 1, 10'000'000, "stop after this many epochs"),
              count_setting("check-every", 10, 1, 1'000'000,
                            "generations, and then epochs, between validations"),
              real_setting("max-loss", 5, 0, 1e9,
                           "end a phase once validation error is this many percent above its best"),
          },
          Scaling::unit, 1.0 / 3),
      train};
}

}  // namespace skerry
