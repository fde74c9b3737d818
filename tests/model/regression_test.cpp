#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "model/specimens.hpp"
#include "skerry/model/evaluation.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/model/predictor.hpp"
#include "skerry/model/row_reader.hpp"
#include "support/shell.hpp"

namespace skerry {
namespace {

using namespace testing;

/// It answers 10 + 2 x, and the mean of its training rows was 10.
Model line() {
  return {.target = "y",
          .inputs = {{"x"}},
          .encoding = {{}},
          .network = {{0}, {{1, Activation::linear, {0, 0.5}}}},
          .source = {.columns = {"id", "x", "y"}},
          .regression = NumericTarget{{10, 4}, NumberStyle()}};
}

Table test_rows(std::string_view text) {
  return read_test_rows(line(), ScratchFolder().write("t.csv", text));
}

BOOST_AUTO_TEST_CASE(a_regressions_figures_are_those_worked_by_hand) {
  // The answers 10, 12, 14 and 16 are off by 1, -1, 0 and -2. The targets' mean is 13.5.
  const Table table = test_rows("x,y\n0,9\n1,13\n7,NA\n2,14\n3,18\n");
  BOOST_TEST(mentions(table.source.notes.back(), "skipped 1 row without a target"));
  const Evaluation result = evaluate(line(), table);
  const RegressionErrors errors = result.regression.value_or(RegressionErrors());
  BOOST_TEST((result.counts.rows == 4 && errors.mae == 1 && errors.baseline_mae == 4));
  BOOST_TEST((errors.rmse == std::sqrt(1.5) && errors.baseline_rmse == std::sqrt(22.5)));
  BOOST_TEST(std::abs(errors.r2 - (1 - 6.0 / 41)) < 1e-12);
}

BOOST_AUTO_TEST_CASE(a_target_that_is_no_number_as_in_training_is_refused_by_its_line) {
  const auto fault = [](std::string_view text) { return refusal([&] { test_rows(text); }); };
  BOOST_TEST(mentions(fault("x,y\n0,9\n1,high\n"), "t.csv:3: 'high' in the target 'y'"));
  BOOST_TEST(mentions(fault("x,y\n0,9%\n"), "t.csv:2: '9%' in column 'y' has another unit"));
  BOOST_TEST(mentions(fault("x,y\n0,\n1,NA\n"), "no row has a number in 'y'"));
  BOOST_TEST(
      mentions(fault("id,x,y\na,1,2\nb,1,2\nTotal,2,4\n"), "t.csv:4: the last row holds totals"));
}

BOOST_AUTO_TEST_CASE(columns_in_memory_get_numbers_and_the_other_tasks_calls_are_refused) {
  const Model model = line();
  const std::vector<NamedColumn> columns = {{"x", std::vector{-1.0, 2.5}},
                                            {"y", std::vector{1e9 + 0.5, 15.0}}};
  BOOST_TEST((predict(model, columns).numbers == std::vector{8.0, 15.0}));
  BOOST_TEST(make_test_rows(model, columns).targets[0] == 1e9 + 0.5);
  BOOST_TEST(mentions(refusal([&] { Predictor(model).predict({{1.0F}}); }), "predict_number"));
  const Specimen one = specimens()[0];
  BOOST_TEST(
      mentions(refusal([&] { Predictor(one.model).predict_number(one.raw(0)); }), "classifier"));
  Table labelled = make_test_rows(model, columns);
  labelled.targets.clear();
  BOOST_TEST(mentions(refusal([&] { evaluate(model, labelled); }), "another target"));
}

BOOST_AUTO_TEST_CASE(the_rmse_interval_holds_the_true_rmse_19_times_in_20_with_groups_too) {
  const Model model = line();
  for (const std::uint32_t group_rows : {1, 4}) {
    int covered = 0;
    for (int trial = 0; trial < 400; ++trial) {
      Rng rng = Rng(group_rows).fork(trial);
      Table table{.columns = {{"x", {}, std::vector<float>(400)}},
                  .classes = {""},
                  .labels = std::vector<Label>(400)};
      for (std::uint32_t row = 0; row < 400; ++row) {
        table.targets.push_back(row % group_rows == 0 ? rng.normal(10, 3) : table.targets.back());
        if (group_rows > 1) table.groups.of_row.push_back(row / group_rows);
      }
      const auto [low, high] =
          evaluate(model, table).regression.value_or(RegressionErrors()).rmse_interval;
      covered += low < 3 && 3 < high ? 1 : 0;
    }
    BOOST_TEST((covered > 365 && covered < 395), covered);
  }
}

BOOST_AUTO_TEST_CASE(a_regressions_answers_match_the_reference_path) {
  for (Specimen& one : regression_specimens()) {
    const TargetScale scale = one.model.regression.value_or(NumericTarget()).scale;
    Predictor predictor(one.model);
    for (std::size_t row = 0; row < one.table.rows(); ++row)
      one.table.targets[row] = predictor.predict_number(one.raw(row));
    const Dataset data = encode(one.table, one.encoding, all_rows(200), scale);
    BOOST_TEST(assess(one.network, data).squared_error < 1e-10);
  }
}

BOOST_AUTO_TEST_CASE(a_saved_regression_keeps_its_figures_and_a_damaged_one_is_refused) {
  using Json = nlohmann::json;
  Model model = line();
  // One row leaves R² and the interval undefined.
  model.training.measured = evaluate(model, test_rows("x,y\n1,15\n")).measured(true);
  model.training.front = {{.weights = 2, .rmse = 2.5}};
  const std::string text = model_json(model);
  BOOST_TEST(model_json(parse_model(text, "m.json")) == text);
  BOOST_TEST((Json::parse(text)["training"]["measured"]["rmse"] == 3 && mentions(text, "2.5")));
  for (const auto& [place, value] :
       std::vector<std::pair<const char*, Json>>{{"/regression/deviation", 0},
                                                 {"/regression/mean", "1"},
                                                 {"/regression", nullptr},
                                                 {"/classes", {"a", "b"}},
                                                 {"/layers/0/activation", "tanh"},
                                                 {"/layers/0/neurons/1", {1, 2}},
                                                 {"/threshold", {{"class", 0}, {"score", 0.5}}},
                                                 {"/decision_offsets", {1}},
                                                 {"/training/measured/mae", "x"}}) {
    Json json = Json::parse(text);
    json[Json::json_pointer(place)] = value;
    BOOST_TEST(mentions(refusal([&] { parse_model(json.dump(), "m.json"); }), "m.json: damaged"),
               place);
  }
}

}  // namespace
}  // namespace skerry
