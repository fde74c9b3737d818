#include "study/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "skerry/model/model.hpp"
#include "skerry/net/reference.hpp"
#include "train/pipeline.hpp"

namespace skerry {
namespace {

/// Class weights are all 1 here, whatever training used.
Assessment assess_rows(const Network& network, const Table& table, const Encoding& encoding,
                       const Rows& rows) {
  return assess(network, encode(table, encoding, rows));
}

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

void record_errors(RunRecord& record, const TrainingRun& run, const Table& table,
                   const Rows& tested) {
  const Network& network = run.trained.network;
  const Prepared& prepared = run.prepared;
  const auto outputs = static_cast<double>(network.outputs());
  const Assessment train = assess_rows(network, table, prepared.encoding, run.untested);
  record.train_rows = train.rows;
  record.train_errors = train.errors;
  record.train_threshold_errors = train.threshold_errors;
  record.train_rmse = std::sqrt(train.squared_error / outputs);

  const Assessment validation = assess(network, prepared.validation);
  record.validation_rows = validation.rows;
  record.validation_errors = validation.errors;
  record.validation_cost =
      100 * validation.weighted_error + 100 * validation.squared_error / outputs;

  const Assessment test = assess_rows(network, table, prepared.encoding, tested);
  record.test_rows = test.rows;
  record.test_errors = test.errors;
  record.test_threshold_errors = test.threshold_errors;
  record.test_rmse = std::sqrt(test.squared_error / outputs);
  record.balanced_error_percent = 100 * test.balanced_error();
  const auto largest =
      static_cast<Label>(std::ranges::max_element(run.class_rows) - run.class_rows.begin());
  record.largest_class_errors = test.rows - test.class_rows(largest);
  for (Label label = 0; label < table.classes.size(); ++label) {
    record.constant |= train.answers(label) + test.answers(label) == train.rows + test.rows;
    record.class_test_rows.push_back(test.class_rows(label));
    record.class_test_errors.push_back(record.class_test_rows.back() -
                                       test.confusion[label][label]);
  }
}

}  // namespace

Run run_once(const Cell& cell, RunId run) {
  const Table& table = cell.dataset->table;
  const Split split = split_of(*cell.dataset, cell.protocol, run);
  const Rng rng = repeat_stream(cell.protocol, run).fork(run.fold);

  TrainingRun done = prepare_and_train(table, split, cell.method, cell.settings,
                                       rng.fork("validation"), rng.fork("training"));
  RunRecord record = blank_record(cell, run);
  record.seconds = std::ceil(done.seconds * 1e6) / 1e6;
  record_network(record, done.trained, done.prepared.encoding);
  record_errors(record, done, table, split.test);
  return {std::move(record), std::move(done.trained)};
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
          .data_hash = cell.dataset->hash};
}

CellFacts cell_facts(const RunRecord& record) {
  CellFacts facts = {{"seed", fmt::format("{}", record.seed)},
                     {"dataset", record.dataset},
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

}  // namespace skerry
