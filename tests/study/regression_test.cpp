#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/base/files.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/study/scores.hpp"
#include "skerry/study/study.hpp"
#include "study/run_text.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

/// The two training targets have the mean 15 and the deviation 10, in units of `scale`.
Table line_table(double scale = 1) {
  Table table{.target = "y",
              .columns = {{"x", {}, {-1, 1, 0, 1, 2, 3}}},
              .classes = {""},
              .labels = std::vector<Label>(6),
              .prescaled = true,
              .targets = {5, 25, 10, 30, 20, 60}};
  for (double& target : table.targets) target *= scale;
  return table;
}

/// Its network gives `slope` times x, so a slope of 1 answers 15 + 10 x.
Cell line_cell(Table table = line_table(), double slope = 1) {
  Method method{"line", "", with_data_settings({}, Scaling::unit, 0), [slope](const Job&) {
                  return Trained{{{0}, {{1, Activation::linear, {0, slope}}}}};
                }};
  method.regresses = true;
  return {.dataset = name_dataset("d", std::move(table), Split{{0, 1}, {}, {2, 3, 4, 5}}),
          .method = method,
          .protocol = Protocol::fixed(2)};
}

RunRecord stored_and_read(const RunRecord& run) {
  return parse_runs(runs_header() + runs_lines({&run, 1}), "runs.csv").runs.at(0);
}

const std::string keys = "dataset,method,repeat,fold,train_rows,test_rows";

}  // namespace

BOOST_AUTO_TEST_CASE(a_regression_s_figures_are_scikit_learn_s_at_any_scale) {
  for (const double scale : {1.0, 3e-12, 4e8}) {
    const RunRecord run = run_once(line_cell(line_table(scale)), {}).record;
    BOOST_CHECK_CLOSE(run.rmse.value_or(0), 11.180339887498949 * scale, 1e-10);
    BOOST_CHECK_CLOSE(run.mae.value_or(0), 10 * scale, 1e-10);
    BOOST_CHECK_CLOSE(run.r2.value_or(0), 0.6428571428571428, 1e-10);
    BOOST_CHECK_CLOSE(run.baseline_rmse.value_or(0), 23.979157616563597 * scale, 1e-10);
    BOOST_CHECK_CLOSE(run.baseline_mae.value_or(0), 17.5 * scale, 1e-10);
    BOOST_TEST(run.train_rmse < 1e-12 * scale);
    BOOST_TEST(!run.constant);
    BOOST_TEST((stored_and_read(run) == run));
  }
}

BOOST_AUTO_TEST_CASE(a_network_that_answers_the_mean_is_constant_and_equals_the_baseline) {
  const RunRecord run = run_once(line_cell(line_table(), 0), {}).record;
  BOOST_TEST(run.constant);
  BOOST_TEST((run.rmse == run.baseline_rmse && run.mae == run.baseline_mae));
}

BOOST_AUTO_TEST_CASE(test_rows_with_one_target_have_no_r2) {
  Table table = line_table();
  table.targets = {5, 25, 0.1, 0.1, 0.1, 0.1};
  const RunRecord run = run_once(line_cell(table), {}).record;
  BOOST_TEST((run.rmse && !run.r2));
}

BOOST_AUTO_TEST_CASE(a_regression_that_overflowed_is_stored_without_an_rmse) {
  const RunRecord run = stored_and_read(run_once(line_cell(line_table(), 1e300), {}).record);
  BOOST_TEST((run.is_regression() && !run.rmse && run.baseline_rmse));
}

BOOST_AUTO_TEST_CASE(each_task_leaves_the_other_s_cells_empty) {
  const ScratchFolder folder;
  const Cell classes{.dataset = name_dataset("c", random_table(30, 2, 2, Rng(1))),
                     .method = find_method("rprop"),
                     .protocol = Protocol::holdout(1, 0.5)};
  run_study({.cells = {line_cell(), classes}, .folder = folder.path()});
  const auto filled = [&](const char* column) {
    const auto figures = read_runs(folder.path() / "runs.csv", column).figures;
    return std::pair(figures.front().has_value(), figures.back().has_value());
  };
  for (const char* column : {"rmse", "mae", "r2", "baseline_rmse", "baseline_mae"})
    BOOST_TEST((filled(column) == std::pair(true, false)), column);
  for (const char* column :
       {"test_errors", "train_errors", "largest_class_errors", "balanced_error_percent", "auc"})
    BOOST_TEST((filled(column) == std::pair(false, true)), column);
  // A regression must not pass for a classifier without errors.
  BOOST_TEST(scores_of(read_runs(folder.path() / "runs.csv")).size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_regression_crosses_between_ranks_whole) {
  const RunResult result = run_once(line_cell(), {}, {.traces = true});
  BOOST_TEST((unpack_result(pack_result(result), "rank 1").record == result.record));
}

BOOST_AUTO_TEST_CASE(a_regression_resumes_only_on_the_same_targets) {
  const ScratchFolder folder;
  Study study{.cells = {line_cell()}, .folder = folder.path(), .resume = true};
  const StudyRuns first = run_study(study);
  study.cells[0].method.train = nullptr;
  BOOST_TEST((run_study(study) == first));
  Table changed = line_table();
  changed.targets[5] = std::nextafter(60.0, 61.0);
  study.cells = {line_cell(changed)};
  BOOST_TEST(mentions(refusal([&] { run_study(study); }), "data hash is"));
}

BOOST_AUTO_TEST_CASE(a_method_that_cannot_regress_is_refused_before_the_folder_is_made) {
  const ScratchFolder folder;
  const Cell able = line_cell();
  const Study study{.cells = {able, {.dataset = able.dataset, .method = find_method("rprop")}},
                    .folder = folder.path() / "study"};
  BOOST_TEST(mentions(refusal([&] { run_study(study); }), "'rprop'"));
  BOOST_TEST(!exists(study.folder));
}

BOOST_AUTO_TEST_CASE(another_tool_s_regression_needs_an_rmse_and_no_test_errors) {
  for (const char* rest :
       {",rmse\nd,m,0,0,9,1,2.5e-4\n", ",test_errors,RMSE\nd,m,0,0,9,1,NA,2.5e-4\n"}) {
    const RunRecord run = parse_runs(keys + rest, "r.csv").runs.at(0);
    BOOST_TEST((run.is_regression() && run.rmse == 2.5e-4));
  }
  const auto refused = [](const char* rest) {
    return refusal([&] { parse_runs(keys + rest, "r.csv"); });
  };
  BOOST_TEST(mentions(refused("\n"), "r.csv:1: the column 'test_errors' is missing, or 'rmse'"));
  BOOST_TEST(mentions(refused(",rmse\nd,m,0,0,9,1,nan\n"), "r.csv:2: 'rmse' must be a number"));
  BOOST_TEST(mentions(refused(",rmse\nd,m,0,0,9,1,-2\n"), "r.csv:2: 'rmse' and 'mae' cannot be"));
  BOOST_TEST(mentions(refused(",rmse,test_errors\nd,m,0,0,9,1,,\n"), "'test_errors' is empty"));
}

}  // namespace skerry::testing
