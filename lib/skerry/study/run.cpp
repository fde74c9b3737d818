#include "skerry/study/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "skerry/base/stopwatch.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/model/model.hpp"
#include "skerry/net/reference.hpp"

namespace skerry {
namespace {

/// Class weights are all 1 here, whatever training used.
Assessment assess_rows(const Network& network, const Table& table, const Encoding& encoding,
                       const Rows& rows) {
  return assess(network, encode(table, encoding, rows));
}

std::size_t rows_of_class(const Assessment& assessment, Label label) {
  std::size_t rows = 0;
  for (const std::size_t count : assessment.confusion[label]) rows += count;
  return rows;
}

Label largest_class(const Assessment& assessment) {
  Label largest = 0;
  for (Label label = 1; label < assessment.confusion.size(); ++label) {
    if (rows_of_class(assessment, label) > rows_of_class(assessment, largest)) largest = label;
  }
  return largest;
}

bool is_constant(Assessment all, const Assessment& more) {
  all.add_counts(more);
  return all.constant();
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

void record_errors(RunRecord& record, const Network& network, const Table& table,
                   const Split& split, const Prepared& prepared) {
  const auto outputs = static_cast<double>(network.layers.back().units);
  Rows untested = split.training;
  untested.insert(untested.end(), split.validation.begin(), split.validation.end());

  const Assessment train = assess_rows(network, table, prepared.encoding, untested);
  record.train_rows = train.rows;
  record.train_errors = train.errors;
  record.train_threshold_errors = train.threshold_errors;
  record.train_rmse = std::sqrt(train.squared_error / outputs);

  const Assessment validation = assess(network, prepared.validation);
  record.validation_rows = validation.rows;
  record.validation_errors = validation.errors;
  record.validation_cost =
      100 * validation.weighted_error + 100 * validation.squared_error / outputs;

  const Assessment test = assess_rows(network, table, prepared.encoding, split.test);
  record.test_rows = test.rows;
  record.test_errors = test.errors;
  record.test_threshold_errors = test.threshold_errors;
  record.test_rmse = std::sqrt(test.squared_error / outputs);
  record.balanced_error_percent = 100 * test.balanced_error();
  record.largest_class_errors = test.rows - rows_of_class(test, largest_class(train));
  for (Label label = 0; label < table.classes.size(); ++label) {
    record.class_test_rows.push_back(rows_of_class(test, label));
    record.class_test_errors.push_back(record.class_test_rows.back() -
                                       test.confusion[label][label]);
  }
  record.constant = is_constant(train, test);
}

}  // namespace

Run run_once(const Cell& cell, RunId run) {
  const Table& table = cell.dataset->table;
  const Split split = split_of(*cell.dataset, cell.protocol, run);
  const Rng rng = repeat_stream(cell.protocol, run).fork(run.fold);

  const Stopwatch stopwatch;
  const Prepared prepared = prepare(table, split, cell.settings, rng.fork("validation"));
  Run result{blank_record(cell, run), cell.method.train({prepared.training, prepared.validation,
                                                         cell.settings, rng.fork("training")})};
  result.record.seconds = std::ceil(stopwatch.seconds() * 1e6) / 1e6;

  record_network(result.record, result.trained, prepared.encoding);
  record_errors(result.record, result.trained.network, table, split, prepared);
  return result;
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
