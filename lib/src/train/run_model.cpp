#include "train/run_model.hpp"

#include <cmath>

#include "model/importance.hpp"
#include "skerry/net/reference.hpp"

namespace skerry {

namespace {

Model bare_model(const TrainingRun& run, const Table& table) {
  Model model =
      make_model(table, run.prepared.encoding, run.trained.network, run.prepared.target_scale);
  if (!model.regression) model.training.class_rows = run.class_rows;
  return model;
}

void apply_class_weights(Model& model, const TrainingRun& run, const Settings& settings) {
  if (settings.text("class-weight") == "balanced") unweigh_scores(model, run.class_rows);
}

}  // namespace

Model model_to_measure(const TrainingRun& run, const Table& table, const Settings& settings) {
  Model model = bare_model(run, table);
  apply_class_weights(model, run, settings);
  return model;
}

Model model_of(const TrainingRun& run, const Table& table, const Method& method,
               const Settings& settings, std::uint64_t seed) {
  const Trained& trained = run.trained;
  const Dataset& data = run.prepared.training;
  for (const FrontPoint& point : trained.front) {
    if (!point.network.layers.empty())
      point.network.check(data, "the front of method '" + method.name + "' has a network");
  }
  Model model = bare_model(run, table);
  Training& training = model.training;
  training.method = method.name;
  training.settings = settings.record();
  training.seed = seed;
  training.rows = run.untested.size();
  training.evaluations = trained.evaluations;
  training.stop = trained.stop;
  keep_front(model, table, run.prepared.encoding, trained.front);
  apply_class_weights(model, run, settings);
  training.importance =
      input_importance(model, data, trained.network.inputs, Rng(seed).fork("importance"));
  return model;
}

std::vector<Milestone> trace_of(const TrainingRun& run) {
  const Trained& trained = run.trained;
  if (run.milestones.empty()) {
    const Assessment training = assess(trained.network, run.prepared.training);
    const double cost =
        100 * training.weighted_error +
        100 * training.squared_error / static_cast<double>(trained.network.outputs());
    if (!std::isfinite(cost)) return {};
    return {{trained.evaluations, cost}};
  }
  std::vector<Milestone> trace = run.milestones;
  if (trace.back().evaluations < trained.evaluations)
    trace.push_back({trained.evaluations, trace.back().training_cost});
  return trace;
}

}  // namespace skerry
