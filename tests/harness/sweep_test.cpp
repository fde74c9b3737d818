#include "harness/sweep.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "skerry/base/files.hpp"
#include "support/shell.hpp"

namespace skerry {
namespace {

using testing::mentions;

/// The error is `hidden` plus ten times `size` percent, and 20 more on the second dataset.
TableRows additive_sweep() {
  TableRows rows;
  for (const std::uint64_t base : {0, 20}) {
    for (const std::uint64_t hidden : {3, 1, 2}) {
      for (const std::uint64_t size : {0, 1, 2}) {
        const RunRecord run{.dataset = fmt::format("d{}", base),
                            .method = "m",
                            .settings = fmt::format("fixed=1 hidden={} size={}", hidden, size),
                            .train_rows = 900,
                            .test_rows = 100,
                            .test_errors = base + hidden + 10 * size};
        rows.push_back({{.dataset = run.dataset, .method = run.settings}, {run}});
      }
    }
  }
  return rows;
}

struct ToyStudy {
  testing::ScratchFolder folder;

  testing::Outcome cv(const std::string& arguments) const {
    return testing::shell(folder,
                          fmt::format("'{}/skerry' cv --method backprop --set max-epochs=2 {}",
                                      SKERRY_PROGRAMS, arguments));
  }
  std::vector<RunRecord> runs(const std::string& study) const {
    return read_runs(folder.path() / study / "runs.csv").runs;
  }
  /// 20 rows train, 8 validate and 12 are tested.
  ToyStudy() {
    std::string file =
        "bool_in=0\nreal_in=1\nbool_out=2\nreal_out=0\ntraining_examples=20\n"
        "validation_examples=8\ntest_examples=12\n";
    for (int row = 0; row < 40; ++row)
      file += fmt::format("{} {} {}\n", row / 40.0, row % 2, 1 - row % 2);
    folder.write("toy1.dt", file);
  }
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_settings_effect_is_the_gap_between_its_values_over_the_other_settings) {
  const TableRows rows = additive_sweep();
  const Sweep sweep(rows, {});
  BOOST_TEST(sweep.settings() == (std::vector<std::string>{"hidden", "size"}));
  const std::string page = render(sweep.effects(), Format::markdown);
  BOOST_TEST(mentions(page, "| d0 | m | hidden | 1 | 11.00 | 3 | 13.00 | 2.00 |"), page);
  BOOST_TEST(mentions(page, "| d20 | m | size | 0 | 22.00 | 2 | 42.00 | 20.00 |"));
  const Panel panel = sweep.panels("hidden").at(1);
  BOOST_TEST(panel.series.at(0).points.at(0).x == 1);
  BOOST_TEST(panel.series.at(0).points.at(0).y == 31);
  BOOST_TEST(panel.series.at(1).points.at(0).y == 23);
}

BOOST_AUTO_TEST_CASE(the_best_cells_follow_the_metrics_direction_and_stand_on_every_dataset) {
  const TableRows rows = additive_sweep();
  BOOST_TEST(Sweep(rows, {}).ranks().at(1) == (std::vector<double>{3, 6, 9, 1, 4, 7, 2, 5, 8}));
  const TableRows best = Sweep(rows, {}).best_rows();
  BOOST_TEST_REQUIRE(best.size() == 10U);
  BOOST_TEST(best[0].entry.method == "fixed=1 hidden=1 size=0");
  BOOST_TEST(best[9].entry.method == "fixed=1 hidden=2 size=1");
  BOOST_TEST(Sweep(rows, {.higher_is_better = true}).best_rows()[0].entry.method ==
             "fixed=1 hidden=3 size=2");
}

BOOST_FIXTURE_TEST_CASE(a_large_sweep_tests_its_best_cells_and_lists_all_by_their_settings,
                        ToyStudy) {
  const testing::Outcome outcome =
      cv("toy1.dt --set hidden=1,2,3 --set learning-rate=0.1,0.01,0.001 --repeats 2 --metric "
         "training-cost --out o");
  BOOST_TEST(mentions(outcome.out, "the best of 9 cells"), outcome.err);
  const std::string cells = read_file(folder.path() / "o/table.csv");
  BOOST_TEST(std::ranges::count(cells, '\n') == 10);
  BOOST_TEST((mentions(cells, ",set_hidden,learning-rate\n") && cells.ends_with(",3,0.001\n")),
             cells);
  BOOST_TEST(std::ranges::count(read_file(folder.path() / "o/comparison.csv"), '\n') == 11);
  BOOST_TEST(std::filesystem::exists(folder.path() / "o/setting-learning-rate.svg"));
}

BOOST_FIXTURE_TEST_CASE(a_dt_file_keeps_its_split_and_loses_its_name_with_it, ToyStudy) {
  cv("toy1.dt --out own");
  BOOST_TEST_REQUIRE(runs("own").size() == 30U);
  const RunRecord own = runs("own").back();
  BOOST_TEST((own.dataset == "toy1" && own.protocol == "fixed" && own.test_rows == 12 &&
              own.validation_rows == 8));
  cv("toy1.dt --protocol holdout --test-share 0.5 --repeats 2 --out drawn");
  const RunRecord drawn = runs("drawn").at(1);
  BOOST_TEST((drawn.dataset == "toy1-resplit" && drawn.test_rows == 20));
  BOOST_TEST(mentions(cv("toy1.dt --protocol loo").err, "cv, holdout or fixed"));
  BOOST_TEST(mentions(cv("toy1.dt --metric beauty").err, "training_cost"));
}

BOOST_FIXTURE_TEST_CASE(a_stored_study_that_cut_a_dt_file_into_folds_carries_on_under_its_name,
                        ToyStudy) {
  cv("toy1.dt --protocol cv --repeats 1 --out o");
  testing::shell(folder, "sed -i s/toy1-resplit/toy1/ o/runs.csv o/study.json");
  BOOST_TEST(mentions(cv("toy1.dt --out o --resume").err, "give --protocol cv"));
  BOOST_TEST(
      mentions(cv("toy1.dt --protocol cv --repeats 2 --out o --resume").err, "(10 from earlier)"));
}

BOOST_FIXTURE_TEST_CASE(a_table_says_when_the_budgets_were_unlike, ToyStudy) {
  const std::string both = "toy1.dt --repeats 2 --method jde --set max-evaluations=";
  BOOST_TEST(mentions(cv(both + "500").out, "unlike budgets"));
  BOOST_TEST(!mentions(cv(both + "2").out, "unlike budgets"));
}

}  // namespace skerry
