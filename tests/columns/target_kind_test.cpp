#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/columns/make_table.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

using Numbers = std::vector<double>;

/// The numbers `first`, `first + step` and so on, with as many rows each as `rows` says.
Numbers spread(double first, double step, const std::vector<std::size_t>& rows) {
  Numbers targets;
  for (std::size_t at = 0; at < rows.size(); ++at)
    targets.insert(targets.end(), rows[at], first + step * static_cast<double>(at));
  return targets;
}

Numbers evenly(double first, double step, std::size_t values, std::size_t rows = 20) {
  return spread(first, step, std::vector(values, rows));
}

Table table_of(const Numbers& targets, const TableOptions& options = {}) {
  Numbers inputs(targets.size());
  for (Rng rng(1); double& input : inputs) input = rng.uniform();
  return make_table(std::vector<NamedColumn>{{"x", inputs}, {"y", targets}}, options);
}

bool is_regressed(const Numbers& targets) {
  return table_of(targets).task() == TaskKind::regression;
}

bool advises(const Table& table, std::string_view option) {
  return mentions(fmt::to_string(fmt::join(table.source.notes, "\n")), option);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(target_kind)

BOOST_AUTO_TEST_CASE(numeric_codes_are_classes) {
  BOOST_TEST(!is_regressed(evenly(0, 1, 2)));
  BOOST_TEST(!is_regressed(evenly(0, 1, 10, 1)));
  BOOST_TEST(!is_regressed(evenly(0.5, 0.5, 10)));
  BOOST_TEST(!is_regressed(evenly(100, 100, 10)));
  BOOST_TEST(!is_regressed(evenly(1, 1, 26, 5)));
  BOOST_TEST(!is_regressed(evenly(1, 1, 100)));
  BOOST_TEST(!is_regressed(evenly(101, 1, 50)));
  // Codes with gaps, and rare classes here and there.
  BOOST_TEST(!is_regressed(spread(110, 10, {80, 20, 1, 0, 0, 40, 2, 1, 14, 0, 30, 16, 7, 2, 1})));
}

BOOST_AUTO_TEST_CASE(each_sign_of_an_amount_makes_a_regression) {
  BOOST_TEST(is_regressed(evenly(0.25, 0.5, 11)));
  BOOST_TEST(is_regressed(evenly(0, 1, 101)));
  BOOST_TEST(is_regressed(evenly(18, 1, 51)));
  BOOST_TEST(is_regressed(evenly(0, 10, 11)));
  BOOST_TEST(is_regressed(spread(0, 1, {9, 40, 90, 120, 90, 50, 20, 9, 4, 4, 1})));
  BOOST_TEST(is_regressed(evenly(1, 1, 11, 1)));
  BOOST_TEST(is_regressed({0.1, 2.5, 3.7}));
}

BOOST_AUTO_TEST_CASE(a_guess_names_the_option_that_overrules_it_and_a_given_task_is_silent) {
  const Numbers ratings = evenly(1, 1, 5);
  BOOST_TEST(advises(table_of(ratings), "option `task=regression`"));
  BOOST_TEST(!advises(table_of(evenly(0, 1, 2)), "task="));
  const Table rated = table_of(ratings, {.task = TaskKind::regression});
  BOOST_TEST((rated.targets == ratings && !advises(rated, "task=")));

  const Numbers counts = evenly(0, 1, 246, 2);
  BOOST_TEST(advises(table_of(counts), "option `task=classification`"));
  const Table counted = table_of(counts, {.task = TaskKind::classification});
  BOOST_TEST((counted.classes.size() == 246 && !advises(counted, "task=")));
}

BOOST_AUTO_TEST_CASE(the_limit_on_classes_does_not_hold_for_numbers_and_every_digit_is_kept) {
  Numbers targets(5000);
  for (Rng rng(2); double& target : targets) target = 5e8 + rng.uniform();
  const Table table = table_of(targets);
  BOOST_TEST((table.targets == targets && table.source.warnings.empty()));
  BOOST_TEST((table.classes == std::vector<std::string>{""}));
  BOOST_TEST((table.labels == std::vector<Label>(5000, 0)));
  BOOST_TEST(mentions(refusal([&] { table_of(targets, {.task = TaskKind::classification}); }),
                      "limit of 1000 classes"));
}

BOOST_AUTO_TEST_CASE(numbers_in_memory_have_no_decimal_mark_and_nan_is_missing) {
  const Numbers targets = {1.234, NAN, 2.345, 3.456};
  BOOST_TEST(table_of(targets, {.csv = {.decimal = ','}}).targets ==
             (Numbers{1.234, 2.345, 3.456}));
  for (const std::optional<TaskKind> task :
       {std::optional(TaskKind::regression), std::optional<TaskKind>()}) {
    Numbers bad = evenly(0.5, 1, 20, 1);
    bad[3] = INFINITY;
    const auto read = [&] { table_of(bad, {.task = task}); };
    BOOST_TEST(mentions(refusal(read), "the table:4: 'inf' in the target 'y' is not a number"));
    bad[3] = 1e300;
    BOOST_TEST(mentions(refusal(read), "the table:4: '1e+300' in the target 'y' is over the"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
