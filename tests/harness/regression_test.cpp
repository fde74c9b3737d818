#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "harness/comparison_document.hpp"
#include "programs.hpp"
#include "skerry/study/run_file.hpp"
#include "study/provenance.hpp"

namespace skerry::testing {
namespace {

struct Tables : Programs {
  Tables() {
    write_line("tiny.csv", 3e-4);
    write_line("huge.csv", 4e8);
    std::string text = "x,y\n";
    for (int row = 0; row < 40; ++row) text += fmt::format("{},{}\n", row % 13, row % 13 > 6);
    folder.write("classes.csv", text);
  }
  void write_line(const char* name, double scale) const {
    Rng rng(1);
    std::string text = "a,b,y\n";
    for (int row = 0; row < 80; ++row) {
      const double a = rng.uniform();
      const double b = rng.uniform();
      text += fmt::format("{},{},{}\n", a, b, scale * (2 * a - b + rng.uniform() / 10));
    }
    folder.write(name, text);
  }
  Outcome cv(const std::string& rest) const {
    return run("skerry cv --repeats 1 --folds 2 " + rest);
  }
  nlohmann::json report(const std::string& rest) const {
    return nlohmann::json::parse(run("ttest-report --json " + rest).out);
  }
  void refused(const Outcome& outcome, std::string_view cause) const {
    BOOST_TEST((outcome.code == 2 && mentions(outcome.err, cause) && !has("none")), outcome.err);
  }
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_figure_of_any_size_keeps_four_digits) {
  const auto text = [](double mean) {
    return mean_and_deviation({2, mean, mean / 20}, decimals_of(metric_named("rmse"), mean));
  };
  BOOST_TEST(text(3.2e-4) == "0.0003200 ± 0.0000160");
  BOOST_TEST(text(4e8) == "400000000 ± 20000000");
  BOOST_TEST(text(2.5e-15) == "2.500e-15 ± 0.125e-15");
  BOOST_TEST(text(2.5e30) == "2.500e30 ± 0.125e30");
}

BOOST_FIXTURE_TEST_CASE(cv_reports_a_regression_beside_the_baseline_and_ranks_by_ratio, Tables) {
  const Outcome outcome = cv("tiny.csv huge.csv --set size-price=0,1 --trace --out o");
  BOOST_TEST_REQUIRE(outcome.code == 0, outcome.err);
  for (const char* part : {"baseline RMSE", "MAE", "R²", "lowest mean rmse", "logarithm"})
    BOOST_TEST(mentions(read("o/report.md"), part), part);
  for (const char* part : {"error %", "misclassified", "Largest class"})
    BOOST_TEST(!mentions(read("o/report.md"), part), part);
  BOOST_TEST(mentions(read("o/spread.svg"), "test RMSE"));
  BOOST_TEST(mentions(read("o/table.csv"), "rmse_mean"));
  for (const RunRecord& run : read_runs(folder.path() / "o/runs.csv").runs)
    BOOST_TEST(run.rmse.value_or(HUGE_VAL) < run.baseline_rmse.value_or(0) / 2);
  BOOST_TEST(report("o/runs.csv")["ranks"]["by_ratio"] == true);
  BOOST_TEST(report("o/runs.csv --metric r2")["ranks"]["by_ratio"] == false);
}

BOOST_FIXTURE_TEST_CASE(a_saved_regression_model_can_be_evaluated, Tables) {
  BOOST_TEST_REQUIRE(cv("huge.csv --save-models --out o").code == 0);
  const Outcome outcome = run("skerry evaluate o/models/*_f0.json huge.csv --json");
  BOOST_TEST(nlohmann::json::parse(outcome.out)["r2"].get<double>() > 0.75);
}

BOOST_FIXTURE_TEST_CASE(what_does_not_suit_the_task_is_refused_before_any_run, Tables) {
  refused(cv("tiny.csv classes.csv --out none"), "classes has classes to predict and tiny has a");
  refused(cv("tiny.csv --method memetic --method rprop --out none"), "'rprop'");
  refused(cv("tiny.csv --metric auc --out none"), "no figure of a regression");
  refused(cv("classes.csv --metric r2 --out none"), "no figure of a classification");
}

BOOST_FIXTURE_TEST_CASE(a_table_program_refuses_a_numeric_target, Tables) {
  refused(run("table-optimizers --tables . --out none"), "huge.csv: its last column is a number");
}

BOOST_FIXTURE_TEST_CASE(runs_of_both_tasks_are_reported_one_kind_at_a_time, Programs) {
  folder.write("r.csv",
               "dataset,method,repeat,fold,train_rows,test_rows,test_errors,rmse\n"
               "c,a,0,0,9,4,1,\nr,a,0,0,9,4,,20\nr,a,0,1,9,4,,22\nr,b,0,0,9,4,,30\n"
               "r,b,0,1,9,4,,35\n");
  BOOST_TEST(mentions(run("ttest-report r.csv").err, "r.csv:2 is a classification and r.csv:3 a"));
  const auto report = [&](const std::string& flags) {
    return nlohmann::json::parse(run("ttest-report r.csv --json " + flags).out);
  };
  BOOST_TEST(report("--metric error")["methods"].size() == 1U);
  BOOST_TEST(report("--metric rmse")["methods"].size() == 2U);
  BOOST_TEST(report("--metric rmse --margin 50%")["comparisons"][0]["margin"] == 10.5);
  BOOST_TEST(report("--metric rmse --margin 50")["comparisons"][0]["margin"] == 50);
}

BOOST_FIXTURE_TEST_CASE(runs_of_the_first_memetic_report_and_are_not_resumed, Tables) {
  std::filesystem::create_directory(folder.path() / "o");
  const std::string settings = "size-price=0.15 effort=1 without=nothing";
  const std::string runs = fmt::format(
      "dataset,method,settings,protocol,seed,repeat,fold,train_rows,test_rows,test_errors,folds,"
      "data_hash\nclasses,memetic,{0},cv,1,0,0,20,20,1,2,h0\nclasses,memetic,{0},cv,1,0,1,20,20,2,"
      "2,h0\n",
      settings);
  const nlohmann::json cell = {
      {"method", "memetic"}, {"settings", settings}, {"method_version", 1}};
  const nlohmann::json manifest = {{"format", 1},
                                   {"arithmetic", arithmetic()},
                                   {"made_by", nlohmann::json::array()},
                                   {"cells", nlohmann::json::array({cell})}};
  folder.write("o/runs.csv", runs);
  folder.write("o/study.json", manifest.dump());
  BOOST_TEST(report("o/runs.csv")["methods"][0]["mean"] == 7.5);
  refused(cv("classes.csv --out o --resume"), "holds runs of version 1 of method 'memetic'");
  BOOST_TEST(read("o/runs.csv") == runs);
  BOOST_TEST(read("o/study.json") == manifest.dump());
}

}  // namespace skerry::testing
