#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "programs.hpp"
#include "skerry/base/files.hpp"
#include "skerry/study/run_file.hpp"
#include "study/provenance.hpp"
#include "support/shell.hpp"

namespace skerry {
namespace {

using testing::mentions;
using testing::Outcome;
using testing::Programs;

constexpr const char* foreign_runs =
    "method,dataset,repeat,fold,train_rows,test_rows,test_errors\n"
    "a,d,0,0,400,100,12\nb,d,0,2,400,100,5\na,d,0,1,400,100,9\n"
    "b,d,0,1,400,100,8\na,d,0,2,400,100,7\nb,d,0,0,400,100,9\n";

}  // namespace

BOOST_FIXTURE_TEST_CASE(listing_cells_trains_nothing, Programs) {
  const Outcome listed = run("table-cv --benchmark_list_tests --benchmark_filter=-diab --out o");
  BOOST_TEST(listed.out ==
             "thyroid/island-de/iterations:1/manual_time\nthyroid/tabu-annealing/iterations:1/"
             "manual_time\n");
  BOOST_TEST(!has("o"));
}

BOOST_FIXTURE_TEST_CASE(the_filter_picks_what_trains_and_repetitions_add_no_rows, Programs) {
  const std::string command = "table-cv --benchmark_filter=diabetes/island --out o ";
  BOOST_TEST(train(command + "--benchmark_repetitions=3").code == 0);
  const Outcome outcome =
      train(command + "--resume --benchmark_format=json --benchmark_out=o/b.json");
  const std::vector<RunRecord> runs = read_runs(folder.path() / "o/runs.csv").runs;
  BOOST_TEST_REQUIRE(runs.size() == 2U);
  BOOST_TEST(runs[1].dataset == "diabetes");
  BOOST_TEST(runs[1].test_rows == 192U);
  const double mean = (runs[0].error_percent() + runs[1].error_percent()) / 2;
  for (const std::string& report : {outcome.out, read("o/b.json")}) {
    const double reported = nlohmann::json::parse(report)["benchmarks"][0]["error"];
    BOOST_TEST(reported == mean, boost::test_tools::tolerance(1e-9));
  }
  BOOST_TEST(mentions(read("o/table.md"), fmt::format("| {:.2f} ± ", mean)));
  BOOST_TEST(mentions(read("o/table.tex"), "24.14 $\\pm$ 2.37"));
  BOOST_TEST(mentions(read("o/table.csv"), fmt::format("diabetes,island-de,2,{:.4f},", mean)));
}

BOOST_FIXTURE_TEST_CASE(stand_ins_have_other_names_and_say_they_are_not_comparable, Programs) {
  BOOST_TEST(train("table-cancer --out o").code == 0);
  BOOST_TEST(mentions(read("o/table.md"), "not comparable"));
  BOOST_TEST(!mentions(read("o/runs.csv"), "cancer1"));
  const std::vector<RunRecord> runs = read_runs(folder.path() / "o/runs.csv").runs;
  BOOST_TEST_REQUIRE(runs.size() == 36U);
  BOOST_TEST(runs[0].test_rows == 174U);
  BOOST_TEST(runs[0].validation_rows == 175U);
  BOOST_TEST(runs.front().data_hash != runs.back().data_hash);
}

BOOST_FIXTURE_TEST_CASE(bad_input_is_named_before_anything_is_written, Programs) {
  for (const auto& [flags, cause] : {std::pair{"--set population=3", "population"},
                                     {"--set colour=red", "colour"},
                                     {"--set layers=3", "fixed by this table"},
                                     {"--runs 0", "--runs"},
                                     {"--protocol fixed", "--protocol"},
                                     {"--proben1 nowhere", "cancer1.dt"},
                                     {"--benchmark_filter=zebra", "matches no cell"},
                                     {"'--benchmark_filter=('", "regular expression"},
                                     {"--benchmark_format=xml", "unknown value"},
                                     {"--benchmark_out=nowhere/b.json", "nowhere"},
                                     {"--benchmark_out=o/runs.csv", "write to another"},
                                     {"--benchmark_nonsense", "--benchmark_nonsense"}}) {
    const Outcome outcome = run(fmt::format("table-cancer --out o {}", flags));
    BOOST_TEST(outcome.code == 2, flags);
    BOOST_TEST(mentions(outcome.err, cause), outcome.err);
    BOOST_TEST(!has("o"), flags);
  }
}

BOOST_FIXTURE_TEST_CASE(a_dataset_that_is_cut_off_between_rows_is_refused, Programs) {
  std::filesystem::copy(SKERRY_SOURCE_DIR "/datasets", folder.path(),
                        std::filesystem::copy_options::recursive);
  const std::string whole = read("thyroid.csv");
  folder.write("thyroid.csv", whole.substr(0, whole.find('\n', whole.size() / 2) + 1));
  const Outcome outcome = train("table-cv --out o", "SKERRY_DATASETS=.");
  BOOST_TEST(outcome.code == 2);
  BOOST_TEST(mentions(outcome.err, "thyroid.csv"));
  BOOST_TEST(!has("o"));
}

BOOST_FIXTURE_TEST_CASE(the_report_leads_with_verdicts_and_says_what_was_not_run, Programs) {
  BOOST_TEST(run("paper-report .").code == 2);
  train("table-cv --out table-cv");
  train("table-epnet --out table-epnet");
  const Outcome report = run("paper-report .");
  BOOST_TEST(report.code == 0);
  const std::string page = read("README.md");
  const std::string opening = page.substr(0, page.find("## Verdicts"));
  BOOST_TEST(std::ranges::count(opening, '\n') < 25);
  BOOST_TEST((mentions(opening, "| not testable |") && mentions(opening, "(agreement.svg)")));
  BOOST_TEST(report.out.size() - report.out.rfind("claims of") < 1500U);
  BOOST_TEST(mentions(page, "not independent confirmation"));
  BOOST_TEST(mentions(page, "table-cancer was not run"));
  BOOST_TEST(mentions(read("islands.svg"), "3 hidden"));
  BOOST_TEST(mentions(read("spread.svg"), "published"));
  BOOST_TEST(run("paper-report .").code == 0);

  BOOST_TEST(!mentions(opening, "fetch-proben1"));
  train("table-cancer --out table-cancer");
  BOOST_TEST(mentions(run("paper-report .").out, "files are missing. Run scripts/fetch-proben1"));
  std::filesystem::remove_all(folder.path() / "table-cancer");

  train("table-cancer --out table-cancer --seed 2");
  BOOST_TEST(mentions(run("paper-report .").err, "its seed is 1, but an earlier table has 2"));
  folder.write("README.md", "Mine");
  BOOST_TEST(mentions(run("paper-report .").err, "README.md: this is no earlier report"));
  BOOST_TEST(read("README.md") == "Mine");
}

BOOST_FIXTURE_TEST_CASE(every_file_names_the_commit_that_made_the_runs_and_not_its_own, Programs) {
  const std::string command = "table-cv --benchmark_filter=diabetes --out table-cv --resume";
  train(command);
  nlohmann::json manifest = nlohmann::json::parse(read("table-cv/study.json"));
  manifest["made_by"][0]["commit"] = "0123456789ab";
  folder.write("table-cv/study.json", manifest.dump());
  train(command);
  run("paper-report .");
  for (const char* file : {"table-cv/table.md", "table-cv/table.tex", "table-cv/table.csv",
                           "README.md", "verdicts.csv", "agreement.svg", "spread.svg"}) {
    BOOST_TEST(mentions(read(file), "0123456789ab"), file);
    BOOST_TEST(!mentions(read(file), provenance().commit), file);
  }
}

BOOST_FIXTURE_TEST_CASE(epnets_likely_split_tests_the_last_175_rows_of_cancer, Programs) {
  train("table-epnet --benchmark_filter=in-order/ga --out o --write-folds");
  BOOST_TEST(mentions(read("o/folds.csv"), "cancer-in-order,fixed,1,0,0,524 525 "));
  BOOST_TEST(read_runs(folder.path() / "o/runs.csv").runs.at(0).test_rows == 175U);
}

BOOST_FIXTURE_TEST_CASE(ttest_report_takes_another_tools_runs, Programs) {
  folder.write("runs.csv", foreign_runs);
  folder.write("paper.csv", "dataset,method,error\nd,theirs,10\n");
  const auto pairs = [&](const std::string& flags) {
    return nlohmann::json::parse(run("ttest-report runs.csv --json " + flags).out)["comparisons"];
  };
  // The differences are 3, 1 and 2, so t is 2 / sqrt(1/3 + 1/4).
  const nlohmann::json pair = pairs("").at(0);
  BOOST_TEST(pair["test"] == "corrected");
  BOOST_TEST(pair["t"].get<double>() == 2.618615, boost::test_tools::tolerance(1e-6));
  const std::string csv = run("ttest-report runs.csv --format csv --threads 1").out;
  BOOST_TEST(csv.starts_with("dataset,a,b,test,verdict,difference,interval_low,interval_high,t,"));
  BOOST_TEST((mentions(csv, ",2,-1.286") && mentions(csv, ",2.618614")), csv);
  BOOST_TEST(pairs("--protocol fixed").at(0)["test"] == "welch");
  BOOST_TEST(pairs("--published paper.csv").at(1)["test"] == "one-sample");
}

BOOST_FIXTURE_TEST_CASE(ttest_report_ranks_by_any_column_across_datasets, Programs) {
  std::string runs = "dataset,method,repeat,fold,train_rows,test_rows,test_errors,F1 Score\n";
  for (int dataset = 0; dataset < 7; ++dataset) {
    runs += fmt::format("d{0},a,0,0,400,100,{1},0.9\nd{0},b,0,0,400,100,20,0.{1}\n", dataset,
                        1 + dataset);
  }
  folder.write("runs.csv", runs);
  const auto ranks = [&](const std::string& flags) {
    return nlohmann::json::parse(run("ttest-report runs.csv --json " + flags).out)["ranks"];
  };
  BOOST_TEST(ranks("--diagram ranks.svg")["methods"][0]["name"] == "a");
  BOOST_TEST(mentions(read("ranks.svg"), "<svg"));
  BOOST_TEST(ranks("")["pairs"][0]["p_holm"] == 2.0 / 128);
  BOOST_TEST(ranks("--metric f1_score")["methods"][0]["name"] == "b");
  BOOST_TEST(ranks("--metric 'F1 Score' --higher-is-better")["methods"][0]["name"] == "a");
  BOOST_TEST(mentions(run("ttest-report runs.csv --metric auc").err,
                      "runs.csv:1: there is no column 'auc'"));
  BOOST_TEST(mentions(run("ttest-report runs.csv --metric method").err,
                      "runs.csv:2: 'method' must be a number"));
  BOOST_TEST(run("ttest-report runs.csv --diagram runs.csv").code == 2);
}

BOOST_FIXTURE_TEST_CASE(table_optimizers_gives_every_method_the_same_budget_on_any_folder,
                        Programs) {
  std::filesystem::create_directory(folder.path() / "mine");
  BOOST_TEST(mentions(run("table-optimizers --tables mine").err, "holds no .csv"));
  for (const char* name : {"cancer.csv", "diabetes.csv"})
    folder.write(std::string("mine/my-") + name,
                 read_file(std::string(SKERRY_SOURCE_DIR "/datasets/") + name));
  BOOST_TEST(
      run("table-optimizers --tables mine --runs 2 --set max-evaluations=777 --out o").code == 0);
  const std::vector<RunRecord> runs = read_runs(folder.path() / "o/runs.csv").runs;
  BOOST_TEST_REQUIRE(runs.size() == 2 * 19 * 2U);
  for (const RunRecord& one : runs) BOOST_TEST(one.evaluations == 777U, one.settings);
  BOOST_TEST(runs.back().dataset == "my-diabetes");
  BOOST_TEST(!mentions(read("o/table.md"), "unlike budgets"));
  BOOST_TEST(mentions(read("o/table.md"), "By training cost, rprop ranks first"));
  BOOST_TEST((has("o/convergence.svg") && has("o/ranks-error.svg") && has("o/traces.csv")));
}

BOOST_FIXTURE_TEST_CASE(ttest_report_refuses_a_non_number_with_its_file_and_line, Programs) {
  folder.write("runs.csv", std::string(foreign_runs) + "a,d,0,3,400,100,many\n");
  const Outcome outcome = run("ttest-report runs.csv");
  BOOST_TEST(outcome.code == 2);
  BOOST_TEST(mentions(outcome.err, "runs.csv:8"), outcome.err);
  folder.write("runs.csv", foreign_runs);
  folder.write("paper.csv", "dataset,method,error\nd,theirs,low\n");
  BOOST_TEST(mentions(run("ttest-report runs.csv --published paper.csv").err, "paper.csv:2"));
}

}  // namespace skerry
