#include "train/run_model.hpp"

#include <cmath>

#include "skerry/net/reference.hpp"

namespace skerry {

Model model_of(const TrainingRun& run, const Table& table, const Method& method,
               const Settings& settings, std::uint64_t seed) {
  const Trained& trained = run.trained;
  Model model = make_model(table, run.prepared.encoding, trained.network);
  model.training = {.method = method.name,
                    .settings = settings.record(),
                    .seed = seed,
                    .rows = run.untested.size(),
                    .evaluations = trained.evaluations,
                    .stop = trained.stop,
                    .front = trained.front,
                    .class_rows = run.class_rows};
  if (settings.text("class-weight") == "balanced") unweigh_scores(model, run.class_rows);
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
