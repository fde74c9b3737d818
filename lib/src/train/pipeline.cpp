#include "train/pipeline.hpp"

#include "base/stopwatch.hpp"
#include "skerry/base/error.hpp"

namespace skerry {

namespace {

/// The method may be anyone's, and what follows indexes by these sizes.
bool fits(const Network& network, const Dataset& data) {
  bool sound = !network.layers.empty() && (network.outputs() == data.classes() ||
                                           (network.outputs() == 1 && data.classes() == 2));
  for (const std::size_t input : network.inputs) sound = sound && input < data.inputs();
  for (std::size_t index = 0; index < network.layers.size(); ++index) {
    const Layer& layer = network.layers[index];
    sound = sound && layer.units > 0 &&
            layer.weights.size() == layer.units * (1 + network.sources(index)) &&
            (layer.pruned.empty() || layer.pruned.size() == layer.weights.size());
    for (std::size_t at = 0; sound && at < layer.pruned.size(); ++at)
      sound = !layer.pruned[at] || layer.weights[at] == 0;
  }
  return sound;
}

}  // namespace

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
  if (fits(run.trained.network, run.prepared.training)) return run;
  throw InputError(
      "method '{}' returned a network whose inputs, weights, mask or outputs do not fit the data",
      method.name);
}

}  // namespace skerry
