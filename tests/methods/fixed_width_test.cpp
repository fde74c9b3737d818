#include <boost/test/unit_test.hpp>

#include "skerry/methods/registry.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

Trained train_toy(const std::string& name, const std::vector<std::string>& assignments) {
  static const Dataset training = random_dataset(100, 4, 2, Rng(1));
  static const Dataset validation = random_dataset(50, 4, 2, Rng(2));
  const Method& method = find_method(name);
  return method.train({training, validation, method.configure(assignments), Rng(1)});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(fixed_width)

BOOST_AUTO_TEST_CASE(without_patience_a_run_spends_exactly_its_budget_at_its_width) {
  for (const char* name : {"de", "jde", "l-shade"}) {
    for (const std::uint64_t budget : {1, 1234}) {
      const Trained trained =
          train_toy(name, {"hidden=2", "max-evaluations=" + std::to_string(budget)});
      BOOST_TEST(trained.evaluations == budget, name);
      BOOST_TEST(trained.network.hidden_neurons() == 2U, name);
    }
  }
}

BOOST_AUTO_TEST_CASE(patience_counts_the_generations_since_the_last_gain_in_validation) {
  const std::vector<TracePoint> points =
      train_toy("jde", {"max-evaluations=0", "patience=7"}).trace.points;
  std::size_t last_gain = 0;
  for (std::size_t at = 1; at < points.size(); ++at) {
    BOOST_TEST(at - last_gain <= 7U);
    if (points[at].validation_cost < points[at - 1].validation_cost) last_gain = at;
  }
  BOOST_TEST(points.size() - 1 - last_gain == 7U);
}

BOOST_AUTO_TEST_CASE(a_run_without_an_end_or_with_too_few_members_is_refused) {
  const auto refused = [](const std::string& name, const std::vector<std::string>& assignments) {
    return refusal([&] { find_method(name).configure(assignments); });
  };
  for (const char* name : {"de", "jde"}) {
    BOOST_TEST(mentions(refused(name, {"max-evaluations=0"}), "would never end"));
    BOOST_TEST(mentions(refused(name, {"population=0"}), "'population'"));
  }
  BOOST_TEST(mentions(refused("l-shade", {"max-evaluations=0", "patience=5"}), "over the budget"));
  BOOST_TEST(mentions(refused("l-shade", {"population=3"}), "'population'"));
  BOOST_TEST(refused("l-shade", {"population=0"}) == "accepted");
  BOOST_TEST(refused("l-shade", {"population=4"}) == "accepted");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
