#include "study/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "skerry/model/evaluation.hpp"
#include "skerry/model/model_file.hpp"
#include "study/run_errors.hpp"
#include "train/run_model.hpp"

namespace skerry {
namespace {

void record_network(RunRecord& record, const Trained& trained, const Encoding& encoding) {
  const Network& network = trained.network;
  record.inputs = network.inputs.size();
  record.hidden = network.hidden_neurons();
  record.weights = network.weight_count();
  record.evaluations = trained.evaluations;
  record.stop = stop_name(trained.stop);
  std::set<std::size_t> columns;
  for (const std::size_t input : network.inputs) columns.insert(encoding.at(input).column);
  record.kept_columns.assign(columns.begin(), columns.end());
}

/// A network that diverged makes no model, and its errors still count.
bool fits_floats(const Network& network) {
  return std::ranges::all_of(network.layers, [](const Layer& layer) {
    return std::ranges::all_of(layer.weights, [](double weight) {
      return std::abs(weight) <= std::numeric_limits<float>::max();
    });
  });
}

Evaluation evaluate_run(const TrainingRun& done, const Cell& cell, const Rows& tested) {
  Table test = cell.dataset->table.subset(tested);
  // A model finds its columns by name, and those of a table made in memory may have none.
  for (std::size_t at = 0; at < test.columns.size(); ++at)
    test.columns[at].name = std::to_string(at);
  return evaluate(model_of(done, test, cell.method, cell.settings, 0), test);
}

std::string model_file(const TrainingRun& done, const Cell& cell, RunId run,
                       const Evaluation& evaluation) {
  const Table& table = cell.dataset->table;
  Model model = model_of(done, table, cell.method, cell.settings, run.seed);
  Training& training = model.training;
  training.measured = {true, evaluation.counts.rows, evaluation.counts.errors,
                       evaluation.baseline_errors()};
  const bool fixed = cell.protocol.kind == Protocol::Kind::fixed;
  training.split = fixed ? SplitKind::file : table.split;
  training.split_reason = fmt::format(
      "{}; repeat {}, fold {} of a study",
      fixed ? "the one that came with the data" : table.split_reason, run.repeat, run.fold);
  return model_json(model);
}

}  // namespace

Run run_once(const Cell& cell, RunId run, Extras extras) {
  const Table& table = cell.dataset->table;
  const Split split = split_of(*cell.dataset, cell.protocol, run);
  const Rng rng = repeat_stream(cell.protocol, run).fork(run.fold);

  TrainingRun done = prepare_and_train(table, split, cell.method, cell.settings,
                                       rng.fork("validation"), rng.fork("training"));
  RunRecord record = blank_record(cell, run);
  record.seconds = std::ceil(done.seconds * 1e6) / 1e6;
  record_network(record, done.trained, done.prepared.encoding);
  record_errors(record, done, table, split.test);
  std::vector<Milestone> trace = trace_of(done);
  if (!trace.empty()) record.training_cost = trace.back().training_cost;
  if (extras.traces) record.trace = std::move(trace);
  std::string model;
  if (fits_floats(done.trained.network)) {
    const Evaluation evaluation = evaluate_run(done, cell, split.test);
    if (!record.is_regression()) {
      record.auc = if_finite(evaluation.auc);
      record.log_loss = if_finite(evaluation.log_loss);
    }
    if (extras.models) model = model_file(done, cell, run, evaluation);
  }
  return {{std::move(record), std::move(model)}, std::move(done.trained)};
}

RunRecord blank_record(const Cell& cell, RunId run) {
  return {.dataset = cell.dataset->name,
          .method = cell.method.name,
          .settings = cell.settings.record(),
          .protocol = cell.protocol.name(),
          .seed = run.seed,
          .repeat = run.repeat,
          .fold = run.fold,
          .folds = cell.protocol.folds,
          .test_share = cell.protocol.test_share,
          .data_hash = cell.dataset->hash,
          .task = cell.dataset->table.task()};
}

CellFacts cell_facts(const RunRecord& record) {
  CellFacts facts = {{"seed", fmt::format("{}", record.seed)},
                     {"dataset", record.dataset},
                     {"task", task_names.at(static_cast<std::size_t>(record.task))},
                     {"data hash", record.data_hash},
                     {"method", record.method},
                     {"protocol", record.protocol},
                     {"folds", fmt::format("{}", record.folds)},
                     {"test share", fmt::format("{}", record.test_share)}};
  for (const std::string& entry : split_settings(record.settings)) {
    facts.emplace_back("setting", entry);
  }
  return facts;
}

std::string cell_key(const RunRecord& record) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", record.seed, record.dataset,
                     record.data_hash, record.method, record.protocol, record.folds,
                     record.test_share, record.settings);
}

}  // namespace skerry
