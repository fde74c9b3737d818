#include "study/run_errors.hpp"

#include <algorithm>

#include "skerry/net/reference.hpp"
#include "stats/residuals.hpp"

namespace skerry {
namespace {

/// Class weights are all 1 here, whatever training used.
Assessment assess_rows(const Network& network, const Table& table, const Encoding& encoding,
                       const Rows& rows) {
  return assess(network, encode(table, encoding, rows));
}

void record_classes(RunRecord& record, const TrainingRun& run, const Table& table,
                    const Rows& tested) {
  const Network& network = run.trained.network;
  const Prepared& prepared = run.prepared;
  const auto outputs = static_cast<double>(network.outputs());
  const Assessment train = assess_rows(network, table, prepared.encoding, run.untested);
  record.train_errors = train.errors;
  record.train_threshold_errors = train.threshold_errors;
  record.train_rmse = std::sqrt(train.squared_error / outputs);

  const Assessment test = assess_rows(network, table, prepared.encoding, tested);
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

/// In the target's units.
std::vector<double> answers_for(const TrainingRun& run, const Table& table, const Rows& rows) {
  const TargetScale scale = run.prepared.target_scale;
  std::vector<double> answers =
      outputs_of(run.trained.network, encode(table, run.prepared.encoding, rows, scale));
  for (double& answer : answers) answer = scale.mean + scale.deviation * answer;
  return answers;
}

void record_residuals(RunRecord& record, const TrainingRun& run, const Table& table,
                      const Rows& tested) {
  const double mean = learn_target_scale(table, run.untested).mean;
  std::optional<double> first_answer;
  record.constant = true;
  const auto measure = [&](const Rows& rows) {
    const std::vector<double> answers = answers_for(run, table, rows);
    for (const double answer : answers) {
      if (!first_answer) first_answer = answer;
      record.constant = record.constant && answer == first_answer;
    }
    std::vector<double> targets(rows.size());
    std::ranges::transform(rows, targets.begin(), [&](auto row) { return table.targets[row]; });
    return measure_residuals(targets, answers, mean);
  };
  record.train_rmse = measure(run.untested).rmse;
  const Residuals test = measure(tested);
  record.test_rmse = test.rmse;
  record.rmse = if_finite(test.rmse);
  record.mae = if_finite(test.mae);
  record.r2 = if_finite(test.r2);
  record.baseline_rmse = test.baseline_rmse;
  record.baseline_mae = test.baseline_mae;
}

}  // namespace

void record_errors(RunRecord& record, const TrainingRun& run, const Table& table,
                   const Rows& tested) {
  const Network& network = run.trained.network;
  record.train_rows = run.untested.size();
  record.test_rows = tested.size();
  const Assessment validation = assess(network, run.prepared.validation);
  record.validation_rows = validation.rows;
  record.validation_errors = validation.errors;
  record.validation_cost = 100 * validation.weighted_error +
                           100 * validation.squared_error / static_cast<double>(network.outputs());

  if (record.is_regression()) {
    record_residuals(record, run, table, tested);
  } else {
    record_classes(record, run, table, tested);
  }
}

}  // namespace skerry
