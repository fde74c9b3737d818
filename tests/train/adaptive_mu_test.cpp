#include "train/adaptive_mu.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

namespace skerry::testing {
namespace {

/// A rule for which a training error of 10 is good enough.
AdaptiveMu rule_at_ten() {
  AdaptiveMu rule;
  rule.next(1, 2, 12, true);
  return rule;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(adaptive_mu)

// With mu at 1 and beta at 2, the error is 2 less than the cost.
BOOST_AUTO_TEST_CASE(the_penalty_cancels_the_fall_in_error_since_the_last_gain) {
  AdaptiveMu rule = rule_at_ten();
  BOOST_TEST(rule.next(1, 2, 7, false) == 2.5);
  BOOST_TEST(rule.next(1, 2, 11, false) == 0.5);
  BOOST_TEST(rule.next(1, 2, 7, true) == 0.25);
  BOOST_TEST(rule.next(1, 2, 4, false) == 1.5);
}

BOOST_AUTO_TEST_CASE(a_step_is_at_most_fourfold_and_at_least_a_tenth) {
  AdaptiveMu rule = rule_at_ten();
  BOOST_TEST(rule.next(0.001, 2, 5, false) == 0.004);
  BOOST_TEST(rule.next(1, 2, 50, false) == 0.25);
  BOOST_TEST(rule.next(1, 2, 9.9, false) == 1);
  BOOST_TEST(rule.next(1, 2, 9.75, false) == 1.125);
}

// The cost 6 + (w - 2)^2 + mu w^2 is least at w = 2 / (1 + mu), where it is 6 + 4 mu / (1 + mu).
// That is 8 when mu is 1.
BOOST_AUTO_TEST_CASE(mu_settles_from_far_below_and_from_far_above) {
  for (double mu : {1e-3, 1e3}) {
    AdaptiveMu rule;
    rule.next(1, 1, 9, true);
    for (int check = 0; check < 10; ++check) {
      mu = rule.next(mu, std::pow(2 / (1 + mu), 2), 6 + 4 * mu / (1 + mu), false);
    }
    BOOST_CHECK_CLOSE(mu, 1, 10);
  }
}

BOOST_AUTO_TEST_CASE(mu_stays_a_number_within_its_limits) {
  AdaptiveMu rule = rule_at_ten();
  BOOST_TEST(rule.next(2e-6, 2, 50, false) == 1e-6);
  BOOST_TEST(rule.next(5e5, 1e-12, 5, false) == 1e6);
  BOOST_TEST(rule.next(1, 0, 10, false) == 1);
  BOOST_TEST(rule.next(1, 2, HUGE_VAL, true) == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
