#include "train/pipeline.hpp"

#include "base/stopwatch.hpp"

namespace skerry {

TrainingRun prepare_and_train(const Table& table, const Split& split, const Method& method,
                              const Settings& settings, Rng validation_rng, Rng method_rng,
                              const TrainingHooks& hooks) {
  const Stopwatch stopwatch;
  TrainingRun run{.prepared = prepare(table, split, settings, validation_rng),
                  .untested = split.training};
  run.untested.insert(run.untested.end(), split.validation.begin(), split.validation.end());
  run.class_rows = table.class_counts(run.untested);
  hooks.after_preparing();
  run.trained = method.train(
      {run.prepared.training, run.prepared.validation, settings, method_rng, hooks.observer});
  run.seconds = stopwatch.seconds();
  run.trained.network.check(run.prepared.training,
                            "method '" + method.name + "' returned a network");
  for (Layer& layer : run.trained.network.layers) {
    for (std::size_t at = 0; at < layer.pruned.size(); ++at) {
      if (layer.pruned[at]) layer.weights[at] = 0;
    }
  }
  return run;
}

}  // namespace skerry
