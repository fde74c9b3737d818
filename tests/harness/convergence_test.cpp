#include "harness/convergence.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "harness/attainment.hpp"
#include "skerry/base/files.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

std::vector<CostTrace> three_runs() {
  return {{{1, 40}, {10, 8}, {100, 0}}, {{2, 60}, {30, 10}, {50, 10}}, {{4, 80}, {20, 30}}};
}

TableRow row_of(const std::string& method, const std::vector<CostTrace>& traces) {
  TableRow row{{.dataset = "d", .method = method}};
  for (const CostTrace& trace : traces) row.runs.push_back({.dataset = "d", .trace = trace});
  return row;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_trace_has_no_cost_before_its_start_and_keeps_its_last) {
  const CostTrace trace = three_runs()[2];
  BOOST_TEST(std::isinf(cost_after(trace, 3)));
  BOOST_TEST(cost_after(trace, 19) == 80);
  BOOST_TEST(cost_after(trace, 20) == 30);
  BOOST_TEST(cost_after(trace, 999) == 30);
}

BOOST_AUTO_TEST_CASE(a_curve_runs_from_the_latest_start_to_the_longest_run) {
  const auto curve = quartile_curve(three_runs());
  BOOST_TEST((curve.front() == CostQuartiles{4, 50, 60, 70}));
  BOOST_TEST((curve.back() == CostQuartiles{100, 5, 10, 20}));
  const std::vector<CostTrace> points = {{{10, 4}}, {{30, 8}}};
  BOOST_TEST((quartile_curve(points) == std::vector<CostQuartiles>{{20, 5, 6, 7}}));
}

BOOST_AUTO_TEST_CASE(targets_are_quartiles_rounded_up) {
  BOOST_TEST((choose_targets({99, 0, 0.07, 0, 12.31}) == Targets{12.4, 0.07, 0}));
}

BOOST_AUTO_TEST_CASE(ert_charges_the_failed_runs_to_those_that_succeed) {
  BOOST_TEST(attainment(three_runs(), 10).share == 2.0 / 3);
  BOOST_TEST(attainment(three_runs(), 10).expected_evaluations.value_or(0) == (10 + 30 + 20) / 2.0);
  BOOST_TEST(attainment(three_runs(), 0).expected_evaluations.value_or(0) == 100 + 50 + 20);
  BOOST_TEST(!attainment(three_runs(), -1).expected_evaluations);
}

BOOST_AUTO_TEST_CASE(pooled_trials_weigh_the_same_whatever_their_runs) {
  const std::vector<CostTrace> one = {{{5, 1}}};
  const std::vector<CostTrace> two = {{{7, 1}}, {{9, 3}}};
  const std::vector<Attempts> trials = {{one, 1}, {two, 2}};
  BOOST_TEST((share_reached(trials) == std::vector<ShareStep>{{5, 0.5}, {7, 0.75}}));
}

BOOST_AUTO_TEST_CASE(convergence_needs_traces_and_draws_only_into_a_folder) {
  const TableRow untraced = row_of("untraced", {CostTrace()});
  BOOST_TEST(describe_convergence({untraced}, "", "").blocks.empty());
  const TableRows rows = {row_of("ga", three_runs()), untraced, row_of("<point>", {{{0, 0}}})};
  BOOST_TEST(describe_convergence(rows, "", "").blocks.size() == 2);
  const testing::ScratchFolder folder;
  BOOST_TEST(describe_convergence(rows, folder.path(), "").blocks.size() == 4);
  for (const char* file : {"convergence.svg", "targets.svg"}) {
    const std::string svg = read_file(folder.path() / file);
    BOOST_TEST(testing::mentions(svg, "&lt;point>"));
    BOOST_TEST(!testing::mentions(svg, "untraced"));
  }
}

}  // namespace skerry
