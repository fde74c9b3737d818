#include "cli/workspace.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {
namespace {

using Json = nlohmann::json;
using testing::mentions;
using testing::Outcome;

/// A folder with clinic.csv, whose label follows from its dose and smoker columns.
struct Clinic : testing::Workspace {
  std::string labels = "prediction\n";

  Clinic() {
    std::string text = "patient,dose,smoker,noise,state\n";
    Rng rng(1);
    for (int row = 0; row < 200; ++row) {
      const bool high = rng.below(2) == 0;
      const bool smoker = rng.below(3) == 0;
      const char* label = high || smoker ? "=1+1" : "-1";
      text += fmt::format("P{},{:.2f},{},{},{}\n", row, rng.uniform() + (high ? 5 : 0),
                          smoker ? "x" : "", rng.below(100), label);
      labels += fmt::format("{}\n", label);
    }
    folder.write("clinic.csv", text);
  }
};

BOOST_FIXTURE_TEST_SUITE(cli, Clinic)

BOOST_AUTO_TEST_CASE(a_csv_becomes_a_model_that_predicts_its_labels_in_c_too) {
  const Outcome fit = succeed("skerry fit clinic.csv -o m.json");
  BOOST_TEST(mentions(fit.err, "the target is the last column, 'state'"));
  BOOST_TEST(mentions(fit.err, "left out as text that seldom recurs: 'patient'"));
  BOOST_TEST(mentions(fit.out, "Test error: 0.00% (0 of 40 held-out rows"));
  BOOST_TEST(mentions(succeed("skerry inspect m.json").out, "'', 'x'"));
  BOOST_TEST(succeed("skerry predict m.json clinic.csv --raw").out == labels);
  BOOST_TEST(succeed("skerry predict m.json - <clinic.csv | LC_ALL=C sort -u").out ==
             "'=1+1\n-1\nprediction\n");
  BOOST_TEST(succeed("skerry predict m.json clinic.csv --scores")
                 .out.starts_with("prediction,score_-1,score_=1+1\n"));
  folder.write("main.c", R"(#include <stdio.h>
    #include "m.h"
    int main(void) {
      const float low[m_input_count] = {0.5f, 0}, smoker[m_input_count] = {0.5f, 1};
      return printf("%s %s", m_class_names[m_predict(low)], m_class_names[m_predict(smoker)]) < 0;
    })");
  BOOST_TEST(succeed("skerry export m.json --name m -o m.h && cc main.c && ./a.out").out ==
             "-1 =1+1");
}

BOOST_AUTO_TEST_CASE(every_method_gives_one_model_on_any_threads_and_from_standard_input) {
  for (const Method& method : methods()) {
    succeed(fmt::format(
        "skerry fit clinic.csv --method {0} -o a.json && tr , ';' <clinic.csv | tr . , | "
        "skerry fit - --method {0} --threads 3 -o b.json && "
        "sed '/decimal/s/\",\"/\".\"/' b.json | cmp a.json && "
        "skerry predict a.json clinic.csv",
        method.name));
    BOOST_TEST(mentions(succeed("skerry methods " + method.name).out, "class-weight"));
  }
}

BOOST_AUTO_TEST_CASE(budgets_are_kept_and_the_front_is_shown) {
  const auto fitted = [&](const std::string& flags) {
    return Json::parse(succeed("skerry fit clinic.csv --json " + flags).out);
  };
  BOOST_TEST(fitted("--max-inputs 1")["columns"] == Json::array({"dose"}));
  BOOST_TEST(fitted("--max-weights 2")["weights"] == 2);
  refuse("skerry fit clinic.csv --max-weights 1", "max-weights");
  BOOST_TEST(fitted("-o m.json --plot front.svg")["weights"] > 2);
  BOOST_TEST(mentions(succeed("skerry inspect m.json").out, "  kept"));
  BOOST_TEST(mentions(file("front.svg"), "error against size"));
}

BOOST_AUTO_TEST_CASE(an_error_on_rows_trained_on_is_never_called_a_test_error) {
  const std::string out =
      succeed("skerry fit clinic.csv --test-share 0 -o m.json; skerry inspect m.json").out;
  BOOST_TEST((mentions(out, "Training error") && !mentions(out, "Test error")));
}

BOOST_AUTO_TEST_CASE(a_dt_file_keeps_its_own_split_and_a_cap_is_reported) {
  folder.write(
      "t.dt",
      "bool_in=0\nreal_in=1\nbool_out=2\nreal_out=0\ntraining_examples=2\n"
      "validation_examples=2\ntest_examples=3\n0 1 0\n1 0 1\n0 1 0\n1 0 1\n0 1 0\n1 0 1\n1 1 0\n");
  const Json json = Json::parse(succeed("skerry fit t.dt --json --method island-de --set islands=1 "
                                        "--set hidden=2 --set max-generations=30 -o m.json")
                                    .out);
  BOOST_TEST(succeed("skerry predict m.json t.dt").out == "prediction\n1\n2\n1\n2\n1\n2\n2\n");
  BOOST_TEST((json["inputs"] == 1 && json["hidden"] == 2 && json["weights"] == 10));
  BOOST_TEST((json["rows"] == 3 && json["errors"] == 1 && json["measured_on"] == "test"));
  BOOST_TEST((json["capped"] == true && json["evaluations"] >= 900 && json["train_seconds"] > 0));
}

BOOST_AUTO_TEST_CASE(a_model_no_better_than_a_constant_draws_a_warning) {
  std::string text = "x,y\n";
  for (int row = 0; row < 200; ++row)
    text += fmt::format("{},{}\n", row % 2, row % 10 < 2 ? "rare" : "usual");
  folder.write("noise.csv", text);
  BOOST_TEST(mentions(succeed("skerry fit noise.csv").err, "no better than a constant"));
}

BOOST_AUTO_TEST_CASE(balanced_weights_find_a_rare_class_that_is_otherwise_given_up) {
  std::string text = "x,y\n";
  for (int row = 0; row < 1000; ++row)
    text += fmt::format("{},{}\n", row < 200 ? 1 : 0, row < 40 ? "rare" : "usual");
  folder.write("rare.csv", text);
  const auto found = [&](const std::string& flag) {
    return Json::parse(succeed("skerry fit rare.csv --json " + flag).out)["confusion"][0][0];
  };
  BOOST_TEST((found("") == 0 && found("--class-weight balanced") == 8));
}

BOOST_AUTO_TEST_CASE(a_time_limit_saves_the_model_and_a_signal_never_replaces_one) {
  const std::string endless =
      "skerry fit clinic.csv --method island-de --set patience=0 "
      "--set max-generations=100000000 --json -o m.json";
  folder.write("m.json", "earlier");
  BOOST_TEST(Json::parse(succeed(endless + " --time-limit 0.05").out)["stop"] == "interrupted");
  const std::string model = file("m.json");
  for (const auto& [signal, code, saved] :
       {std::tuple("INT", 130, "m.interrupted.json"), {"TERM", 143, "m.interrupted-2.json"}}) {
    // The signal waits for the first line of progress.
    const Outcome stopped =
        run(fmt::format("rm -f log; {} 2>log & until grep -qs step log || ! kill -0 $!; do sleep "
                        "0.05; done; kill -{} $!; wait $!",
                        endless, signal));
    BOOST_TEST((stopped.code == code && file("m.json") == model && mentions(file("log"), saved)));
    BOOST_TEST(mentions(succeed(fmt::format("skerry inspect {}", saved)).out, "interrupted"));
  }
}

BOOST_AUTO_TEST_CASE(data_on_standard_input_is_never_overwritten) {
  const std::string data = file("clinic.csv");
  refuse("skerry fit - -o clinic.csv <clinic.csv", "write to another");
  refuse("cat clinic.csv | skerry fit - -o clinic.csv", "may be the data being read");
  refuse("cp clinic.csv a.csv; skerry fit a.csv --test clinic.csv -o clinic.csv",
         "write to another");
  BOOST_TEST(file("clinic.csv") == data);
  succeed("for twice in 1 2; do cat clinic.csv | skerry fit - -o m.json || exit; done");
}

BOOST_AUTO_TEST_CASE(saving_keeps_permissions_and_needs_no_standard_error) {
  succeed("skerry fit clinic.csv -o m.json && chmod 600 m.json");
  const std::string model = file("m.json");
  for (const char* redirection : {"2>&-", "2>/dev/full", "2>&1 >/dev/null | true"}) {
    succeed(fmt::format(": >m.json; skerry fit clinic.csv -o m.json {}", redirection));
    BOOST_TEST(file("m.json") == model, redirection);
  }
  BOOST_TEST(succeed("stat -c %a m.json").out == "600\n");
  BOOST_TEST(run("skerry predict m.json clinic.csv >&-").code == 1);
}

BOOST_AUTO_TEST_CASE(a_study_records_the_threads_that_it_could_use) {
  succeed("SKERRY_CORES=3 skerry cv clinic.csv --folds 4 --repeats 1 --threads 64 --out study");
  BOOST_TEST(Json::parse(file("study/study.json"))["made_by"][0]["threads"] == 3);
}

BOOST_AUTO_TEST_CASE(a_long_cell_near_the_top_costs_little_memory) {
  folder.write("long.csv", "patient,dose,smoker,noise,state\n" + std::string(1'000'000, 'P') +
                               file("clinic.csv").substr(32));
  // The limit is on address space, of which a sanitizer reserves terabytes.
  if (run("ulimit -v 300000; skerry --version").code != 0) return;
  succeed("ulimit -v 300000; skerry fit long.csv");
}

BOOST_AUTO_TEST_CASE(bad_usage_is_refused_before_training_and_loses_nothing) {
  const std::string data = file("clinic.csv");
  folder.write("m.json", "earlier");
  refuse("skerry fit clinic.csv -o ./clinic.csv", "write to another");
  refuse("skerry fit clinic.csv -o absent/m.json", "absent/m.json: cannot write");
  refuse("skerry fit absent.csv -o m.json", "absent.csv: cannot read");
  refuse("skerry fit clinic.csv -o m.json --method island-de --set population=3", "population");
  refuse("skerry fit clinic.csv -o m.json --method ga --max-weights 20", "cannot keep a budget");
  refuse("skerry fit clinic.csv -o m.json --max-inputs 0", "--max-inputs");
  refuse("skerry fit clinic.csv -o m.json --test-share 1", "test share");
  refuse("skerry predict m.json clinic.csv", "m.json: damaged");
  refuse("skerry cv clinic.csv --set colour=red", "'colour'");
  refuse("skerry cv clinic.csv --folds 1", "folds");
  BOOST_TEST((file("m.json") == "earlier" && file("clinic.csv") == data));
  succeed("ln -s m.json link.json && skerry fit clinic.csv -o link.json && skerry inspect m.json");
}

BOOST_AUTO_TEST_CASE(cv_runs_a_grid_on_several_files_with_a_class_smaller_than_the_folds) {
  folder.write("rare.csv", file("clinic.csv") + "P999,9.5,x,1,third\n");
  const std::string cv =
      "skerry cv clinic.csv rare.csv --method ga --method backprop --folds 4 "
      "--repeats 2 --set ga:population=10,20 --set ga:max-generations=3 --out study";
  const std::string out = succeed(cv).out;
  BOOST_TEST((mentions(out, "corrected") && mentions(out, "ga (population=20)")));
  BOOST_TEST(read_runs(folder.path() / "study/runs.csv").runs.size() == 2 * 3 * 8);
  BOOST_TEST(mentions(file("study/report.md"), "corrected"));
  BOOST_TEST(mentions(file("study/size.svg"), "ga (population=20)"));
  const std::string runs = file("study/runs.csv");
  refuse(cv, "--resume");
  BOOST_TEST((succeed(cv + " --resume").out == out && file("study/runs.csv") == runs));
}

BOOST_AUTO_TEST_CASE(no_output_replaces_the_data_another_output_or_a_users_file) {
  const std::string data = file("clinic.csv");
  folder.write("table.csv", data);
  refuse("skerry cv table.csv --out .", "table.csv: this command needs that file too");
  refuse("skerry cv clinic.csv --out .", "holds a table.csv that no study wrote");
  refuse("skerry fit clinic.csv -o ./m.json --plot m.json", "write to another");
  BOOST_TEST(file("table.csv") == data);
}

BOOST_AUTO_TEST_CASE(a_training_error_counts_validation_rows_too) {
  const Json fit = Json::parse(succeed("skerry fit clinic.csv --method island-de --test-share 0 "
                                       "--json -o m.json --set max-generations=1")
                                   .out);
  folder.write("labels", labels);
  const Outcome wrong =
      succeed("skerry predict m.json clinic.csv --raw | paste labels - | awk '$1 != $2' | wc -l");
  BOOST_TEST((fit["rows"] == 200 && fit["errors"] == std::stoi(wrong.out)));
  succeed("skerry inspect m.json --threads 1 && skerry export m.json --threads 1 --seed 2");
}

BOOST_AUTO_TEST_CASE(predict_reads_the_smallest_files_as_they_are_meant) {
  succeed("skerry fit clinic.csv --method ga --ignore smoker --ignore noise -o dose.json");
  const auto scores = [&](std::string_view model, std::string_view text) {
    folder.write("new.csv", text);
    return succeed(fmt::format("skerry predict {}.json new.csv --scores", model));
  };
  const std::string points = scores("dose", "dose\n0.5\n5.25\nNA\n").out;
  BOOST_TEST(scores("dose", "dose\n0,5\n5,25\nNA\n").out == points);
  BOOST_TEST(scores("dose", "dose\n0.5\n5.25\n\"\"\n").out == points);
  const Outcome totals = scores("dose", "who,dose\nA,0.5\nB,5.25\nTotal,\n,\n");
  BOOST_TEST((totals.out == points && mentions(totals.err, "line 4 seems to hold totals")));
  BOOST_TEST(mentions(totals.err, "the empty rows at the end, from line 5"));

  folder.write("hue.csv", "hue,size,y\nred,s,a\nred,l,a\nblue,s,b\nblue,l,b\n");
  succeed("skerry fit hue.csv --method ga -o hue.json");
  BOOST_TEST(scores("hue", "red,s\n").out == scores("hue", "size,hue\ns,red\n").out);
  folder.write("new.csv", "colour,width\nred,s\n");
  refuse("skerry predict hue.json new.csv", "needs one column named 'hue'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace skerry
