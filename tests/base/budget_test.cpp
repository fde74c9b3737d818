#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <stdexcept>

#include "skerry/base/progress.hpp"

namespace skerry::testing {

BOOST_AUTO_TEST_CASE(a_budget_can_be_spent_exactly_and_no_further) {
  Budget budget(10);
  budget.spend(7);
  BOOST_CHECK_THROW(budget.spend(4), std::logic_error);
  BOOST_TEST((budget.spent() == 7 && budget.left() == 3));
  budget.spend(3);
  BOOST_TEST(budget.left() == 0U);
  BOOST_TEST(budget.trace().empty());
  BOOST_TEST(Budget(0).left() == UINT64_MAX);
}

BOOST_AUTO_TEST_CASE(a_budgets_trace_has_the_first_cost_the_gains_and_the_end) {
  Budget budget;
  for (const double cost : {9.0, 8.0, 12.0, double{NAN}, 5.0, 5.0, HUGE_VAL})
    budget.spend(10, cost);
  BOOST_TEST(budget.lowest_cost() == 5);
  BOOST_TEST((budget.trace() == std::vector<Milestone>{{10, 9}, {20, 8}, {50, 5}, {70, 5}}));
  budget.spend(0, 4);
  BOOST_TEST((budget.trace().back() == Milestone{70, 4}));
  BOOST_TEST(budget.trace().size() == 4U);
}

BOOST_AUTO_TEST_CASE(a_million_gains_leave_a_short_trace_whose_points_are_all_true) {
  Budget budget;
  const auto cost_at = [](std::uint64_t spent) { return 1 / static_cast<double>(spent); };
  for (std::uint64_t spent = 1; spent <= 1'000'000; ++spent) budget.spend(1, cost_at(spent));
  const std::vector<Milestone> trace = budget.trace();
  BOOST_TEST((trace.size() > 90 && trace.size() <= 120));
  BOOST_TEST((trace.front().evaluations == 1 && trace.back().evaluations == 1'000'000));
  for (const auto& [spent, cost] : trace) BOOST_TEST(cost == cost_at(spent));
  BOOST_TEST((std::ranges::adjacent_find(trace, std::greater_equal(), &Milestone::evaluations) ==
              trace.end()));
}

BOOST_AUTO_TEST_CASE(a_budget_wants_a_cost_at_first_and_then_ever_more_rarely) {
  Budget budget;
  BOOST_TEST(budget.wants_cost());
  int asked = 0;
  while (budget.spent() < 1'000'000) {
    budget.spend(1);
    if (!budget.wants_cost()) continue;
    budget.spend(0, 1);
    ++asked;
  }
  BOOST_TEST((asked > 90 && asked <= 120));
}

}  // namespace skerry::testing
