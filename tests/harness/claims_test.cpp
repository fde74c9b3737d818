#include "report/claims.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "harness/table_plots.hpp"
#include "report/rivals.hpp"
#include "support/support.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

using enum Verdict;
using testing::mentions;

/// Errors on 1000 test rows, alternately `swing` above and below `errors`.
std::vector<RunRecord> runs(const std::string& dataset, const std::string& method,
                            std::uint64_t errors, std::uint64_t swing, std::size_t count = 30) {
  std::vector<RunRecord> result;
  result.reserve(count);
  for (std::size_t repeat = 0; repeat < count; ++repeat) {
    result.push_back({.dataset = dataset,
                      .method = method,
                      .protocol = "holdout",
                      .repeat = repeat,
                      .train_rows = 9000,
                      .test_rows = 1000,
                      .test_errors = repeat % 2 == 0 ? errors + swing : errors - swing,
                      .weights = 10,
                      .largest_class_errors = 74});
  }
  return result;
}

Verdict verdict(const TableRows& rows, const Claim& claim) {
  const Paper paper{"", {claim}};
  return judge({&paper, 1}, rows).at(0).verdict;
}

/// The published error of plain DE on diabetes is 24.14 ± 2.37.
Verdict against_published(Relation relation, std::uint64_t errors, std::uint64_t swing) {
  return verdict(fill_table(table_cv(), runs("diabetes", "island-de", errors, swing)),
                 {"", {"diabetes"}, "island-de", relation, {Reference::Kind::published, "DE"}});
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_figure_is_reproduced_by_equivalence_and_never_by_noise) {
  BOOST_TEST((against_published(Relation::similar, 244, 5) == reproduced));
  BOOST_TEST((against_published(Relation::similar, 241, 80) == inconclusive));
  BOOST_TEST((against_published(Relation::similar, 252, 5) == inconclusive));
  BOOST_TEST((against_published(Relation::similar, 265, 5) == not_reproduced));
  BOOST_TEST((against_published(Relation::similar, 215, 5) == not_reproduced));
}

BOOST_AUTO_TEST_CASE(a_claim_of_direction_follows_the_sign_of_a_significant_difference) {
  BOOST_TEST((against_published(Relation::lower, 235, 5) == reproduced));
  BOOST_TEST((against_published(Relation::lower, 240, 5) == inconclusive));
  BOOST_TEST((against_published(Relation::lower, 250, 5) == not_reproduced));
  BOOST_TEST((against_published(Relation::not_lower, 235, 5) == not_reproduced));
  BOOST_TEST((against_published(Relation::not_lower, 241, 5) == reproduced));
  BOOST_TEST((against_published(Relation::not_lower, 241, 80) == inconclusive));
}

BOOST_AUTO_TEST_CASE(a_constant_classifier_is_exposed) {
  const Claim works{
      "", {"thyroid"}, "ga-switch", Relation::much_lower, {Reference::Kind::largest_class}};
  const auto rows = [](std::uint64_t errors, std::uint64_t swing, std::size_t count) {
    std::vector<RunRecord> all = runs("thyroid", "ga-switch", errors, swing, count);
    for (RunRecord& run : all) run.constant = run.test_errors == run.largest_class_errors;
    return fill_table(table_epnet(), all);
  };
  BOOST_TEST((verdict(rows(74, 0, 30), works) == not_reproduced));
  BOOST_TEST((verdict(rows(72, 2, 30), works) == not_reproduced));
  BOOST_TEST((verdict(rows(74, 0, 2), works) == inconclusive));
  BOOST_TEST((verdict(rows(30, 2, 30), works) == reproduced));
  BOOST_TEST(mentions(render(describe_table(table_epnet(), rows(72, 2, 30)), Format::markdown),
                      "15 of 30 runs of ga-switch ended as a constant classifier"));
}

BOOST_AUTO_TEST_CASE(one_run_of_the_other_method_settles_nothing) {
  const auto against = [](std::size_t count) {
    std::vector<RunRecord> all = runs("thyroid", "ga-switch", 74, 0);
    std::ranges::move(runs("thyroid", "ga", 50, 0, count), std::back_inserter(all));
    return verdict(
        fill_table(table_switching(), all),
        {"", {"thyroid"}, "ga-switch", Relation::similar, {Reference::Kind::ours, "ga"}});
  };
  BOOST_TEST((against(1) == inconclusive));
  BOOST_TEST((against(30) == not_reproduced));
}

BOOST_AUTO_TEST_CASE(single_published_runs_and_stand_ins_are_not_testable) {
  BOOST_TEST((verdict(fill_table(table_epnet(), runs("thyroid", "ga-switch", 74, 1)),
                      {"",
                       {"thyroid"},
                       "ga-switch",
                       Relation::similar,
                       {Reference::Kind::published, "GA with switches"}}) == not_testable));
  const Claim claim{
      "", {"cancer1"}, "island-de", Relation::similar, {Reference::Kind::published, "DE"}};
  BOOST_TEST((verdict(fill_table(table_cancer(), runs("cancer1", "island-de", 16, 1)), claim) ==
              reproduced));
  BOOST_TEST((verdict(fill_table(table_cancer(), runs("cancer-a", "island-de", 16, 1)), claim) ==
              not_testable));
}

BOOST_AUTO_TEST_CASE(every_claim_names_cells_and_figures_that_the_tables_hold) {
  TableRows rows;
  for (const TableSpec& table :
       {table_cancer(), table_cv(), table_regularization(), table_switching(), table_epnet()}) {
    std::vector<RunRecord> all;
    for (const Entry& entry : table.entries) {
      for (RunRecord run : runs(entry.dataset, entry.method, 50, 1, entry.method.empty() ? 0 : 2)) {
        for (const std::string& setting : entry.settings) run.settings += setting + ' ';
        all.push_back(run);
      }
    }
    std::ranges::move(fill_table(table, all), std::back_inserter(rows));
  }
  for (const Judgement& judgement : judge(both_papers(), rows)) {
    BOOST_TEST((judgement.ours.count > 0 || judgement.claim->b.kind == Reference::Kind::none),
               judgement.claim->text);
  }
}

BOOST_AUTO_TEST_CASE(a_baseline_more_than_a_point_from_its_published_figure_is_named) {
  const auto page = [](std::uint64_t errors) {
    std::vector<RunRecord> all = runs("cancer1", "rprop", errors, 1);
    for (RunRecord& run : all) run.settings = "layers=none";
    return render(describe_table(table_cancer(), fill_table(table_cancer(), all)),
                  Format::markdown);
  };
  BOOST_TEST(mentions(page(40), "rprop/L-BP on cancer1 is 1.07 points above"));
  BOOST_TEST(mentions(page(39), "in 1 of 1 cells"));
}

BOOST_AUTO_TEST_CASE(runs_with_different_settings_never_share_a_row) {
  std::vector<RunRecord> all = runs("diabetes", "island-de", 240, 1);
  all.back().settings = "population=9";
  BOOST_TEST(
      mentions(testing::refusal([&] { fill_table(table_cv(), all); }), "differ in settings"));
}

BOOST_AUTO_TEST_CASE(rivals_on_other_splits_are_left_out) {
  const testing::ScratchFolder folder;
  const std::vector<std::string> files = {
      folder.write("peers.csv",
                   "dataset,method,protocol,seed,repeat,fold,train_rows,test_rows,test_errors\n"
                   "d,kept,holdout,,0,0,9,1,0\nd,x,cv,,0,0,9,1,0\nd,y,holdout,7,0,0,9,1,0\ne,z,"
                   "holdout,,0,0,9,1,0\n")};
  const std::vector<RunRecord> all = read_rivals(files, runs("d", "memetic", 50, 1, 1));
  BOOST_TEST_REQUIRE(all.size() == 2U);
  BOOST_TEST(all[0].method == "memetic");
  BOOST_TEST(all[1].method == "kept");
}

BOOST_AUTO_TEST_CASE(the_report_lists_the_rivals_that_win_and_no_others) {
  std::vector<RunRecord> all = runs("d", "memetic", 50, 1);
  std::ranges::move(runs("d", "strong", 30, 2), std::back_inserter(all));
  std::ranges::move(runs("d", "weak", 70, 2), std::back_inserter(all));
  const std::string page = render(describe_rivals(all), Format::markdown);
  BOOST_TEST(mentions(page, "in 1 of 2 comparisons"));
  BOOST_TEST(mentions(page, "On d, strong is 2.00 points better, which is significant."));
  const PlotPoint strong = size_panels(all).at(0).series.at(1).points.at(0);
  BOOST_TEST(strong.x == 10);
  BOOST_TEST(strong.y == 3, boost::test_tools::tolerance(1e-12));
}

}  // namespace skerry
