#include "workspace.hpp"

namespace skerry::testing {

BOOST_AUTO_TEST_SUITE(task)

BOOST_AUTO_TEST_CASE(the_task_flag_overrules_how_the_target_looks) {
  const Workspace here;
  here.write("t.csv", "x,stars", 100, Rng(1), [](Rng& rng, std::size_t row) {
    return fmt::format("{},{}", static_cast<double>(row % 5) + 2 * rng.uniform(), row % 5 + 1);
  });
  BOOST_TEST(mentions(here.succeed("skerry fit t.csv -o m.json").err, "give --task regression"));
  BOOST_TEST(here.fit(1, "--task regression")["task"] == "regression");
  BOOST_TEST(here.fit(1, "--target x")["task"] == "regression");
  here.refuse("skerry fit t.csv -o no.json --task numbers", "classification or regression");
  here.refuse("skerry fit t.csv -o no.json --task regression --method ga", "'ga' only classifies");
  here.refuse("skerry fit t.csv -o no.json --target x --class-weight balanced", "needs classes");
  here.refuse("skerry fit t.dt -o no.json --task regression", "only .dt files of classes");
  here.succeed("test ! -e no.json");
}

BOOST_AUTO_TEST_CASE(a_test_file_shares_a_row_only_if_the_target_is_equal_too) {
  const Workspace here;
  const auto rows = [](double shift) {
    return [=](Rng& rng, std::size_t /*row*/) {
      const double a = rng.uniform();
      const double b = rng.uniform();
      return fmt::format("{},{},{}", a, b, a + b + shift);
    };
  };
  here.write("t.csv", "a,b,y", 100, Rng(1), rows(0));
  here.write("same.csv", "a,b,y", 30, Rng(1), rows(0));
  here.write("again.csv", "a,b,y", 30, Rng(1), rows(0.01));
  const std::string fit = "skerry fit t.csv -o m.json --test ";
  BOOST_TEST(mentions(here.succeed(fit + "same.csv").err, "shares 30 rows"));
  BOOST_TEST(!mentions(here.succeed(fit + "again.csv").err, "shares"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
