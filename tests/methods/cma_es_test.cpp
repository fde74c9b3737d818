#include <boost/test/unit_test.hpp>

#include "skerry/methods/registry.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

Trained train(const Dataset& data, const std::vector<std::string>& assignments) {
  const Method& method = find_method("cma-es");
  return method.train({data, {}, method.configure(assignments), Rng(1)});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cma_es_method)

BOOST_AUTO_TEST_CASE(the_covariance_is_full_up_to_200_weights_unless_it_is_set) {
  const Dataset data = random_dataset(60, 8, 2, Rng(1));
  const auto network = [&](const std::string& hidden, const std::string& form) {
    return train(data, {"hidden=" + hidden, "covariance=" + form, "max-evaluations=400"}).network;
  };
  BOOST_TEST(network("18", "auto").weight_count() == 200);
  BOOST_TEST((network("18", "auto") == network("18", "full")));
  BOOST_TEST((network("18", "auto") != network("18", "diagonal")));
  BOOST_TEST((network("19", "auto") == network("19", "diagonal")));
  BOOST_TEST(mentions(refusal([&] { network("4096", "full"); }), "'covariance'"));
}

BOOST_AUTO_TEST_CASE(a_long_run_from_any_first_step_spends_its_whole_budget) {
  const Dataset data = random_dataset(30, 2, 2, Rng(2));
  for (const std::string form : {"full", "diagonal"}) {
    for (const std::string step : {"1e-6", "0.1", "1e6"}) {
      const Trained trained =
          train(data, {"covariance=" + form, "first-step=" + step, "max-evaluations=100003"});
      BOOST_TEST(trained.evaluations == 100'003);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
