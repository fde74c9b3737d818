// Regression, other sizes and formulas, through the commands.

#include <sstream>

#include "cli/workspace.hpp"

namespace skerry {
namespace {

using Json = nlohmann::json;
using testing::mentions;

/// The price is a billion, plus or minus about ten. It follows the area most, and not the noise.
struct Houses : testing::Workspace {
  std::vector<double> prices;

  Houses() {
    write("t.csv", "noise,area,colour,price", 300, Rng(1), [&](Rng& rng, std::size_t) {
      const double area = rng.uniform(20, 50);
      const bool red = rng.below(2) == 0;
      prices.push_back(1e9 + area - 35 + (red ? 4 : 0) + rng.normal(0, 0.5));
      return fmt::format("{:.3f},{:.3f},{},{}", rng.uniform(), area, red ? "red" : "blue",
                         prices.back());
    });
  }
};

BOOST_FIXTURE_TEST_SUITE(saved_model, Houses)

BOOST_AUTO_TEST_CASE(a_regression_says_so_and_its_printed_predictions_give_its_figures) {
  const std::string out = succeed("skerry fit t.csv -o m.json --plot f.svg").out;
  BOOST_TEST((mentions(out, "this is a regression") && mentions(out, "Test error: RMSE") &&
              mentions(out, "Baseline: RMSE")),
             out);
  BOOST_TEST(mentions(file("f.svg"), "RMSE"));
  std::istringstream lines(succeed("skerry predict m.json t.csv | tail -n +2").out);
  double squares = 0;
  for (const double price : prices) {
    double prediction = 0;
    lines >> prediction;
    squares += (prediction - price) * (prediction - price);
  }
  const Json result = json("evaluate m.json t.csv");
  BOOST_TEST(std::abs(result["rmse"].get<double>() - std::sqrt(squares / 300)) < 1e-12);
  BOOST_TEST((result["task"] == "regression" && result["rmse"] < 2 && result["r2"] > 0.9));
  BOOST_TEST((result["baseline_mae"] > 5 && result["warnings"].empty()));
  for (const char* key :
       {"classes", "errors", "error_percent", "error_interval", "auc", "confusion"})
    BOOST_TEST(result.at(key).is_null(), key);
  BOOST_TEST(json("fit t.csv --test t.csv")["rmse"] < 2);
  BOOST_TEST(mentions(succeed("skerry export m.json").err, "model_predict_change gives"));

  refuse("skerry predict m.json t.csv --scores", "--scores needs classes");
  for (const char* command :
       {"fit t.csv", "predict m.json t.csv", "evaluate m.json t.csv", "export m.json"})
    refuse(fmt::format("skerry {} --threshold 0.5", command), "--threshold needs classes");
}

BOOST_AUTO_TEST_CASE(a_regression_that_does_no_better_than_the_mean_gets_a_warning) {
  const auto outcome = succeed(
      "skerry fit t.csv -o m.json && sed '2,$s/^\\([^,]*\\),[^,]*/\\1,99/' t.csv | skerry evaluate "
      "m.json -");
  BOOST_TEST(mentions(outcome.err, "no better than always answering the training rows' mean"));
}

BOOST_AUTO_TEST_CASE(inspect_ranks_the_inputs_and_prints_formulas) {
  const std::string out =
      succeed("skerry fit t.csv -o m.json >fit.txt; skerry inspect m.json --formulas").out;
  BOOST_TEST((mentions(out, "importance %") && out.find(" area ") < out.find(" colour ")), out);
  BOOST_TEST((mentions(out, "\nprice = ") && mentions(out, "[colour = red]")), out);
  const std::string old =
      succeed("skerry inspect " SKERRY_SOURCE_DIR "/tests/model/version2.json").out;
  BOOST_TEST((mentions(old, "does not hold their importance") && mentions(old, "output[well] = ")));
  const std::string large =
      "skerry fit t.csv --target colour --method rprop --set layers=30 --set max-epochs=2 -o "
      "l.json >fit.txt; skerry inspect l.json";
  BOOST_TEST(!mentions(succeed(large).out, "h1 = "));
  BOOST_TEST(mentions(succeed("skerry inspect l.json --formulas").out, "h30 = "));
}

BOOST_AUTO_TEST_CASE(every_command_takes_another_size_and_never_shows_the_kept_ones_error_for_it) {
  write("t.csv", "a,b,sum", 300, Rng(2), [](Rng& rng, std::size_t) {
    const double a = rng.uniform();
    const double b = rng.uniform();
    return fmt::format("{:.3f},{:.3f},{}", a, b, a + b > 1 ? "high" : "low");
  });
  const Json kept = fit(1);
  BOOST_TEST(kept["rmse"].is_null());
  const std::size_t smallest = Json::parse(file("m.json"))["training"]["front"][0]["weights"];
  BOOST_REQUIRE(kept["weights"] > smallest);
  const std::string flag = fmt::format(" --max-weights {}", smallest);
  const Json small = json("evaluate m.json t.csv" + flag);
  BOOST_TEST((small["weights"] == smallest && small["inputs"] < kept["inputs"]));
  const std::string shown = succeed("skerry inspect m.json" + flag).out;
  BOOST_TEST((!mentions(shown, "Test error") && !mentions(shown, "importance %") &&
              mentions(shown, "  shown")),
             shown);
  for (const std::string command : {"predict m.json t.csv", "export m.json"})
    BOOST_TEST(succeed(fmt::format("skerry {}{}", command, flag)).out !=
               succeed("skerry " + command).out);
  refuse("skerry export m.json --max-weights 0", "m.json: no saved network has at most 0 weights");
  refuse("skerry export m.json --max-weights -3", "--max-weights takes a whole number");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace skerry
