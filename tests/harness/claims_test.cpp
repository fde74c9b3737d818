#include "report/claims_document.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "harness/comparison_document.hpp"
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

std::vector<RunRecord> operator+(std::vector<RunRecord> first, const std::vector<RunRecord>& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

std::vector<RunRecord> under(const std::string& protocol, std::vector<RunRecord> all) {
  for (RunRecord& run : all) run.protocol = protocol;
  return all;
}

Verdict verdict(const TableRows& rows, const Claim& claim) {
  const Paper paper{"", {claim}};
  return judge({&paper, 1}, rows).at(0).verdict;
}

const Case cancer2{"cancer2", {Splits::proben1}};
const Case thyroid{"thyroid", {Splits::resampled}};
const Reference published_de{Reference::Kind::published, "DE"};

/// The published error of plain DE on cancer2 is 4.50 ± 0.80, over 30 runs.
TableRows on_cancer2(std::uint64_t errors, std::uint64_t swing) {
  return fill_table(table_cancer(), under("fixed", runs("cancer2", "island-de", errors, swing)));
}

Verdict against_published(Relation relation, std::uint64_t errors, std::uint64_t swing) {
  return verdict(on_cancer2(errors, swing), {"", {cancer2}, "island-de", relation, published_de});
}

/// Two runs for each entry of each table that the claims are judged on.
TableRows every_cell() {
  TableRows rows;
  for (const TableSpec& table : {table_cancer(), table_cv(), table_regularization(),
                                 table_holdout(), table_switching(), table_epnet()}) {
    std::vector<RunRecord> all;
    for (const Entry& entry : table.entries) {
      for (RunRecord run :
           runs(entry.dataset_name(true), entry.method, 50, 1, entry.method.empty() ? 0 : 2)) {
        for (const std::string& setting : entry.settings) run.settings += setting + ' ';
        if (entry.splits == Splits::tenfold) run.protocol = "cv";
        all.push_back(run);
      }
    }
    std::ranges::move(fill_table(table, all), std::back_inserter(rows));
  }
  return rows;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_figure_is_reproduced_by_equivalence_and_never_by_noise) {
  BOOST_TEST((against_published(Relation::similar, 48, 5) == reproduced));
  BOOST_TEST((against_published(Relation::similar, 45, 40) == inconclusive));
  BOOST_TEST((against_published(Relation::similar, 56, 5) == inconclusive));
  BOOST_TEST((against_published(Relation::similar, 69, 5) == not_reproduced));
  BOOST_TEST((against_published(Relation::similar, 19, 5) == not_reproduced));
}

BOOST_AUTO_TEST_CASE(a_claim_of_direction_follows_the_sign_of_a_significant_difference) {
  BOOST_TEST((against_published(Relation::lower, 39, 5) == reproduced));
  BOOST_TEST((against_published(Relation::lower, 44, 5) == inconclusive));
  BOOST_TEST((against_published(Relation::lower, 54, 5) == not_reproduced));
}

BOOST_AUTO_TEST_CASE(no_gain_needs_only_that_a_gain_of_one_point_is_ruled_out) {
  BOOST_TEST((against_published(Relation::not_lower, 39, 5) == not_reproduced));
  BOOST_TEST((against_published(Relation::not_lower, 45, 5) == reproduced));
  BOOST_TEST((against_published(Relation::not_lower, 45, 40) == inconclusive));
  // +0.5, from -0.5 to +1.5: neither equivalent nor higher.
  BOOST_TEST((against_published(Relation::similar, 50, 25) == inconclusive));
  BOOST_TEST((against_published(Relation::not_lower, 50, 25) == reproduced));
}

BOOST_AUTO_TEST_CASE(equivalence_allows_for_the_number_of_such_claims) {
  // Alone, its p of equivalence is 0.012.
  const Claim claim{"", {cancer2}, "island-de", Relation::similar, published_de};
  const Paper few{"", std::vector(3, claim)};
  const Paper many{"", std::vector(6, claim)};
  BOOST_TEST((judge({&few, 1}, on_cancer2(51, 5)).at(0).verdict == reproduced));
  BOOST_TEST((judge({&many, 1}, on_cancer2(51, 5)).at(0).verdict == inconclusive));
}

BOOST_AUTO_TEST_CASE(a_verdict_needs_every_reading_of_the_protocol_to_agree) {
  const auto judged = [](std::uint64_t by_folds, std::uint64_t by_quarters,
                         std::size_t count = 30) {
    TableRows rows = fill_table(table_cv(), under("cv", runs("thyroid", "island-de", by_folds, 2)));
    std::ranges::move(
        fill_table(table_holdout(), runs("thyroid", "island-de", by_quarters, 2, count)),
        std::back_inserter(rows));
    // The published error is 7.32.
    return verdict(rows, {"",
                          {{"thyroid", {Splits::tenfold, Splits::quarters}}},
                          "island-de",
                          Relation::lower,
                          {Reference::Kind::published, "Ludermir et al. 2006"}});
  };
  BOOST_TEST((judged(20, 20) == reproduced));
  BOOST_TEST((judged(99, 99) == not_reproduced));
  BOOST_TEST((judged(20, 73) == inconclusive));
  BOOST_TEST((judged(20, 99) == inconclusive));
  BOOST_TEST((judged(20, 20, 0) == inconclusive));
}

BOOST_AUTO_TEST_CASE(the_published_figure_decides_and_our_reading_of_the_rival_stands_beside_it) {
  const Paper paper{
      "", {{"", {cancer2}, "island-de", Relation::lower, {Reference::Kind::published, "MGNN"}}}};
  const auto all = runs("cancer2", "island-de", 45, 5) + runs("cancer2", "mgnn", 20, 5);
  const TableRows rows = fill_table(table_cancer(), under("fixed", all));
  const Judgement judgement = judge({&paper, 1}, rows).at(0);
  BOOST_TEST((judgement.verdict == reproduced));
  BOOST_TEST((judgement.head_to_head.at(0).verdict == not_reproduced));
  BOOST_TEST(judgement.head_to_head.at(0).comparison.b == "mgnn (our reading)");
  const std::string page = render(describe_table(table_cancer(), rows), Format::markdown);
  BOOST_TEST(mentions(page, "| mgnn (our reading) | 30 | 2.00 ± 0.51 |  |"), page);
}

BOOST_AUTO_TEST_CASE(sizes_on_overlapping_splits_are_not_taken_as_independent) {
  auto all = runs("thyroid", "ga-switch", 50, 1) + runs("thyroid", "ga", 50, 1);
  // 0.5 fewer, give or take 1.5: Welch's p would be 0.08, and the corrected one is 0.39.
  for (RunRecord& run : all) run.hidden = run.method == "ga" ? 3 : 1 + 3 * (run.repeat % 2);
  const Paper paper{
      "", {{"", {thyroid}, "ga-switch", Relation::lower, {Reference::Kind::ours, "ga"}, "hidden"}}};
  const Trial trial = judge({&paper, 1}, fill_table(table_switching(), all)).at(0).readings.at(0);
  BOOST_TEST(trial.p_difference.value_or(0) == 0.395, boost::test_tools::tolerance(0.01));
}

BOOST_AUTO_TEST_CASE(verdicts_that_rest_on_our_mu_say_so_and_are_counted_apart) {
  const std::vector<Judgement> judgements = judge(both_papers(), every_cell());
  for (const Judgement& judgement : judgements) {
    BOOST_TEST(judgement.depends_on_mu == judgement.claim->a.starts_with("island-de-w"));
  }
  BOOST_TEST(mentions(render(describe_claims(judgements), Format::markdown), " at our μ |"));
  const Grid tally = std::get<Grid>(describe_tally(judgements).blocks.at(0));
  BOOST_TEST_REQUIRE(tally.rows.size() == 3U);
  int apart = 0;
  for (const std::string& count : std::span(tally.rows[1]).subspan(1)) apart += std::stoi(count);
  BOOST_TEST(apart == std::ranges::count(judgements, true, &Judgement::depends_on_mu));
}

BOOST_AUTO_TEST_CASE(the_strength_that_matches_the_published_errors_is_named) {
  std::vector<RunRecord> all;
  // The published errors of weight decay are 24.31 and 6.77.
  for (const auto& [mu, errors] : {std::pair{"mu=0.001", 40}, {"mu=1", 60}, {"mu=10", 80}}) {
    for (RunRecord run :
         runs("thyroid", "island-de-wd", errors, 1) + runs("diabetes", "island-de-wd", 240, 1)) {
      run.settings = mu;
      all.push_back(run);
    }
  }
  const TableRows rows = fill_table(table_penalties(), all);
  const std::string page = render(describe_table(table_penalties(), rows), Format::markdown);
  BOOST_TEST(mentions(page, "μ = 1 comes nearest to the paper, with no error over 0.77"), page);
  BOOST_TEST(mentions(page, "within 1 point at μ = 1, which"));
  BOOST_TEST(
      mentions(page, "On thyroid, our error passes the published one between μ = 1 and 10."));
  const Panel panel = penalty_panels(rows).at(1);
  BOOST_TEST(panel.series.at(0).points.at(0).y == 6.77);
  BOOST_TEST(panel.series.at(1).points.size() == 3U);
}

BOOST_AUTO_TEST_CASE(a_constant_classifier_is_exposed) {
  const Claim works{
      "", {thyroid}, "ga-switch", Relation::much_lower, {Reference::Kind::largest_class}};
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
    return verdict(fill_table(table_switching(), all),
                   {"", {thyroid}, "ga-switch", Relation::similar, {Reference::Kind::ours, "ga"}});
  };
  BOOST_TEST((against(1) == inconclusive));
  BOOST_TEST((against(30) == not_reproduced));
}

BOOST_AUTO_TEST_CASE(single_published_runs_and_stand_ins_are_not_testable) {
  BOOST_TEST((verdict(fill_table(table_epnet(), runs("thyroid", "ga-switch", 74, 1)),
                      {"",
                       {thyroid},
                       "ga-switch",
                       Relation::similar,
                       {Reference::Kind::published, "GA with switches"}}) == not_testable));
  const Claim claim{
      "", {{"cancer1", {Splits::proben1}}}, "island-de", Relation::similar, published_de};
  BOOST_TEST(
      (verdict(fill_table(table_cancer(), under("fixed", runs("cancer1", "island-de", 16, 1))),
               claim) == reproduced));
  BOOST_TEST((verdict(fill_table(table_cancer(), runs("cancer-a", "island-de", 16, 1)), claim) ==
              not_testable));
}

BOOST_AUTO_TEST_CASE(every_claim_names_cells_and_figures_that_the_tables_hold) {
  for (const Judgement& judgement : judge(both_papers(), every_cell())) {
    for (const Trial& trial : judgement.readings) {
      BOOST_TEST((trial.comparison.of_a.count > 0 || judgement.claim->a.empty()),
                 judgement.claim->text);
    }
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

BOOST_AUTO_TEST_CASE(a_difference_is_that_of_the_two_means_printed_beside_it) {
  // Ours has a mean of 6 over all its runs, but of 5 over those that the rival made.
  std::vector<RunRecord> all = runs("d", "memetic", 70, 1, 20) + runs("d", "rival", 30, 2, 10);
  for (std::size_t at = 0; at < 10; ++at) all[at].test_errors -= 20;
  const std::string page = render(describe_rivals(all), Format::markdown);
  BOOST_TEST(mentions(page, "| 3.00 ± 0.21 | 10 | 5.00 ± 0.11 | +2.00 ("), page);
  BOOST_TEST(!mentions(page, "missing"));
  // The exact difference would round to 0.01.
  const Summary a{2, 1.006, 1};
  const Summary b{2, 0.994, 1};
  BOOST_TEST(difference_and_interval({"", "", "", welch_test(a, b), 1, a, b}).starts_with("+0.02"));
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
