// What looks at labels in a classification looks at the targets in a regression.

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "columns/audit.hpp"
#include "data/copies.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/fit.hpp"
#include "support/support.hpp"
#include "train/pipeline.hpp"

namespace skerry::testing {
namespace {

/// `draw(rng)` gives a row's values, with the target last. The columns are a, b and so on.
template <class Draw>
Table table_of(std::size_t rows, Draw draw) {
  Table table{.target = "y", .classes = {""}, .labels = std::vector<Label>(rows)};
  Rng rng(1);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::vector<double> values = draw(rng);
    table.columns.resize(values.size() - 1);
    for (std::size_t at = 0; at + 1 < values.size(); ++at) {
      table.columns[at].name.assign(1, static_cast<char>('a' + at));
      table.columns[at].values.push_back(static_cast<float>(values[at]));
    }
    table.targets.push_back(values.back());
  }
  return table;
}

Table noise(std::size_t rows) {
  return table_of(rows, [](Rng& rng) {
    return std::vector<double>{rng.uniform(), rng.uniform(), rng.uniform()};
  });
}

Table repeated(const Table& table, std::size_t times) {
  Rows rows = all_rows(table.rows() * times);
  for (auto& row : rows) row %= table.rows();
  return table.subset(rows);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(regression)

BOOST_AUTO_TEST_CASE(rows_are_copies_only_if_their_targets_are_equal_too) {
  Table table = repeated(noise(100), 3);
  BOOST_TEST(std::ranges::count(find_copies(table).surplus, true) == 200);
  // A second measurement among copies still trains.
  table.targets[100] += 1e-12;
  const Copies copies = find_copies(table);
  BOOST_TEST((!copies.surplus[100] && copies.surplus[101] && copies.groups.of_row[100] == 0));
  for (Rng rng(2); double& target : table.targets) target += rng.uniform();
  BOOST_TEST(find_copies(table).count == 0U);
}

BOOST_AUTO_TEST_CASE(a_column_that_the_target_follows_closely_gives_it_away) {
  const Table table = table_of(1000, [](Rng& rng) {
    const double size = rng.normal();
    const double price = std::exp(size);
    return std::vector<double>{rng.normal(), size + 0.3 * rng.normal(), size, 1.2 * price, price};
  });
  BOOST_TEST(find_giveaways(table) == (std::vector<std::string>{"c", "d"}));
  BOOST_TEST(find_giveaways(noise(1000)).empty());
  BOOST_TEST(find_giveaways(noise(2)).empty());
}

BOOST_AUTO_TEST_CASE(whole_numbers_are_codes_if_the_target_jumps_along_them) {
  const Table table = table_of(2000, [](Rng& rng) {
    const std::size_t shop = rng.below(20);
    const auto age = static_cast<double>(rng.below(20));
    const auto effect = static_cast<double>(shop * 7 % 11);
    return std::vector<double>{static_cast<double>(shop), age, effect + age / 4 + rng.normal()};
  });
  const Encoding encoding =
      learn_encoding(table, all_rows(2000), Scaling::standard, Inputs::robust);
  BOOST_TEST(std::ranges::count(encoding, 0U, &EncodedInput::column) == 20);
  BOOST_TEST(std::ranges::count(encoding, 1U, &EncodedInput::column) == 1);
}

BOOST_AUTO_TEST_CASE(the_target_is_scaled_by_the_rows_that_train) {
  Table table = noise(6);
  table.targets = {1, 5, 5, 5, 70, 900};
  table.surplus = {false, false, true, true, false, false};
  const Settings settings = with_data_settings({}, Scaling::standard, 0.2);
  const Prepared prepared = prepare(table, {{0, 1, 2, 3}, {4}, {5}}, settings, Rng(1));
  BOOST_TEST((prepared.target_scale.mean == 3 && prepared.target_scale.deviation == 2));
  BOOST_TEST(prepared.training.targets == (std::vector<float>{-1, 1}));
  BOOST_TEST(prepared.validation.targets == std::vector<float>{33.5});
}

BOOST_AUTO_TEST_CASE(only_the_default_method_regresses_and_never_with_balanced_classes) {
  const Table table = noise(10);
  for (const Method& method : methods()) {
    const std::string message = refusal([&] { check_task(table, method, method.defaults); });
    if (method.name == default_method) {
      BOOST_TEST(message == "accepted");
    } else {
      BOOST_TEST(mentions(message, "method '" + method.name + "' only classifies"));
      BOOST_TEST(mentions(message, "memetic regresses"));
    }
    check_task(random_table(10, 2, 2, Rng(1)), method, method.defaults);
  }
  const Method& method = find_method(default_method);
  const Settings balanced = method.configure(std::vector<std::string>{"class-weight=balanced"});
  BOOST_TEST(mentions(refusal([&] { check_task(table, method, balanced); }), "needs classes"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
