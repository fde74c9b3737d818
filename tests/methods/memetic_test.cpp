#include "methods/built_in.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>
#include <set>

#include "skerry/net/reference.hpp"
#include "support/rules.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

Trained fit(
    const Dataset& data, const std::vector<std::string>& assignments = {},
    Observer observer = [](const Progress&) { return true; }) {
  const Method method = memetic_method();
  return method.train({data, {}, method.configure(assignments), Rng(1), std::move(observer)});
}

double error_percent(const Network& network, const Dataset& data) {
  return 100 * assess(network, data).weighted_error;
}

/// Three classes that need every one of 12 inputs, and a hidden layer. Inputs share columns in
/// threes, as a categorical column's do.
Dataset demanding() {
  Dataset data = ruled(600, 12, 3, 1, [](const Row& x) {
    const float sum = 3 * x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6] + x[7] + x[8] + x[9];
    return sum > 0 ? 2 : x[10] * x[11] > 0 ? 1 : 0;
  });
  for (std::size_t& column : data.columns) column /= 3;
  return data;
}

/// Every pattern of so many bits, `copies` times, and whether an odd number of them are set.
Dataset parity(std::size_t bits, std::size_t copies) {
  Dataset data = ruled(copies << bits, bits, 2, 1, [](const Row&) { return 0; });
  for (std::size_t row = 0; row < data.rows(); ++row) {
    for (std::size_t bit = 0; bit < bits; ++bit) {
      data.values[bit * data.rows() + row] = (row >> bit) % 2 == 0 ? -1 : 1;
      data.labels[row] ^= (row >> bit) % 2;
    }
  }
  return data;
}

/// Lang and Witbrock's two spirals of three turns, at random places along them.
Dataset spirals(std::size_t rows, std::uint64_t seed) {
  Dataset data = ruled(rows, 2, 2, seed, [n = 0](const Row&) mutable { return n++ % 2; });
  Rng rng(seed);
  for (std::size_t row = 0; row < rows; ++row) {
    const double step = rng.uniform(0, 96);
    const double radius = (row % 2 == 0 ? 2.4 : -2.4) * (104 - step) / 104;
    data.values[row] = static_cast<float>(radius * std::sin(step * std::numbers::pi / 16));
    data.values[rows + row] = static_cast<float>(radius * std::cos(step * std::numbers::pi / 16));
  }
  return data;
}

std::size_t columns_used(const Network& network, const Dataset& data) {
  std::set<std::size_t> columns;
  for (const std::size_t input : network.inputs) columns.insert(data.columns[input]);
  return columns.size();
}

}  // namespace

BOOST_AUTO_TEST_CASE(memetic_finds_xor_among_200_noise_columns) {
  const auto rule = [](const Row& x) { return x[17] * x[130] > 0; };
  const Network network = fit(ruled(1000, 202, 2, 1, rule)).network;
  BOOST_TEST(error_percent(network, ruled(2000, 202, 2, 2, rule)) < 3);
  BOOST_TEST(network.inputs == (std::vector<std::size_t>{17, 130}));
}

BOOST_AUTO_TEST_CASE(memetic_finds_a_class_of_one_row_in_a_hundred) {
  const auto rule = [](const Row& x) { return std::hypot(x[0] - 1, x[1]) < 0.195; };
  const Network network = fit(ruled(4000, 10, 2, 1, rule)).network;
  BOOST_TEST(assess(network, ruled(20000, 10, 2, 2, rule)).balanced_error() < 0.1);
}

BOOST_AUTO_TEST_CASE(memetic_learns_four_row_xor_and_five_bit_parity_and_the_two_spirals) {
  BOOST_TEST(error_percent(fit(parity(2, 1)).network, parity(2, 1)) == 0);
  BOOST_TEST(error_percent(fit(parity(5, 10)).network, parity(5, 1)) == 0);
  BOOST_TEST(error_percent(fit(spirals(1000, 1)).network, spirals(2000, 2)) < 2);
}

BOOST_AUTO_TEST_CASE(memetic_regresses_a_curve_down_to_near_its_noise) {
  const auto curve = [](const Row& x) { return 0.7 * x[0] * x[3] + std::sin(2 * x[5]); };
  Rng noise(1);
  const Trained trained =
      fit(ruled(1500, 8, 1, 1, [&](const Row& x) { return noise.normal(curve(x), 0.1); }));
  BOOST_TEST(std::sqrt(assess(trained.network, ruled(2000, 8, 1, 2, curve)).squared_error) < 0.05);
  BOOST_TEST(trained.network.inputs == (std::vector<std::size_t>{0, 3, 5}));
  // The estimate rests on single teachers, so it errs on the high side of the noise.
  BOOST_TEST((trained.front.back().rmse > 0.1 && trained.front.back().rmse < 0.16));
  BOOST_TEST(std::abs(trained.front.front().rmse - 1) < 0.15);
}

BOOST_AUTO_TEST_CASE(memetic_learns_a_large_table_from_a_sample_and_then_from_every_row) {
  const auto rule = [](const Row& x) { return x[0] + 2 * x[1] > x[2]; };
  const Network network = fit(ruled(60000, 3, 2, 1, rule)).network;
  BOOST_TEST(error_percent(network, ruled(50000, 3, 2, 2, rule)) < 0.05);
}

BOOST_AUTO_TEST_CASE(memetic_answers_a_linear_rule_with_fewer_weights_than_a_full_linear_model) {
  const Trained trained = fit(ruled(600, 10, 2, 1, [](const Row& x) { return x[2] > x[7]; }));
  BOOST_TEST(std::ranges::includes(trained.network.inputs, std::vector<std::size_t>{2, 7}));
  BOOST_TEST(trained.network.weight_count() <= 7);
}

BOOST_AUTO_TEST_CASE(memetic_answers_a_rule_that_needs_every_input_with_the_whole_linear_model) {
  BOOST_TEST(fit(parity(1, 100)).network.weight_count() == 2U);
  const auto sum = [](const Row& x) { return x[0] + x[1] + x[2] > 1; };
  BOOST_TEST(fit(ruled(600, 3, 2, 1, sum)).network.weight_count() == 4U);
}

BOOST_AUTO_TEST_CASE(memetics_estimate_on_pure_noise_is_near_chance_at_every_size) {
  // Choosing inputs with the help of held-out rows would give errors far below a half.
  const Trained trained =
      fit(ruled(200, 300, 2, 1, [n = 0](const Row&) mutable { return n++ % 2; }));
  for (const FrontPoint& point : trained.front) BOOST_TEST(point.error_percent > 36);
}

BOOST_AUTO_TEST_CASE(memetics_front_rises_in_size_falls_in_error_and_holds_the_result) {
  const Trained trained = fit(demanding());
  std::vector<FrontPoint> front = trained.front;
  BOOST_TEST(std::erase_if(front, [&](const FrontPoint& point) {
               return point.network == trained.network;
             }) == 1);
  BOOST_TEST(front.size() > 4);
  for (std::size_t at = 1; at < front.size(); ++at) {
    BOOST_TEST(front[at].weights == front[at].network.weight_count());
    BOOST_TEST(front[at].weights > front[at - 1].weights);
    BOOST_TEST(front[at].error_percent < front[at - 1].error_percent);
  }
}

BOOST_AUTO_TEST_CASE(memetic_keeps_its_budgets_wherever_it_is_stopped) {
  const Dataset data = demanding();
  for (const auto& [weights, columns] : {std::pair(6U, 9U), {25, 9}, {999, 1}, {40, 2}}) {
    for (const int questions : {0, 1, 3, 10, 30, 1000000}) {
      int asked = 0;
      const Trained trained =
          fit(data, {fmt::format("max-weights={}", weights), fmt::format("max-inputs={}", columns)},
              [&, most = questions](const Progress&) { return asked++ < most; });
      BOOST_TEST(trained.network.weight_count() <= weights);
      BOOST_TEST(columns_used(trained.network, data) <= columns);
      BOOST_TEST(trained.front.back().weights <= weights);
      BOOST_TEST(error_percent(trained.network, data) < 45);  // A constant gives 50.
    }
  }
}

BOOST_AUTO_TEST_CASE(memetic_refuses_a_budget_that_no_network_can_keep) {
  BOOST_TEST(mentions(refusal([] { fit(demanding(), {"max-weights=5"}); }), "has 6 weights"));
  BOOST_TEST(mentions(refusal([] { fit(demanding(), {"max-inputs=0"}); }), "max-inputs"));
}

BOOST_AUTO_TEST_CASE(memetic_answers_the_largest_class_when_no_input_varies) {
  Dataset data = ruled(40, 3, 3, 1, [n = 0](const Row&) mutable { return std::min(n++ % 4, 2); });
  std::ranges::fill(data.values, 0.0F);
  const Network network = fit(data).network;
  BOOST_TEST(network.inputs.empty());
  BOOST_TEST(assess(network, data).errors == 20);
}

BOOST_AUTO_TEST_CASE(memetic_learns_from_ten_rows_with_a_class_of_one_row_and_one_of_none) {
  const Dataset data{.columns = {0},
                     .values = {-1.2F, -1.1F, -1, -0.9F, -0.8F, 0.8F, 0.9F, 1, 1.1F, 1.2F},
                     .labels = {0, 0, 0, 0, 0, 1, 1, 1, 1, 3},
                     .class_weights = {1, 1, 1, 1}};
  BOOST_TEST(assess(fit(data).network, data).errors <= 1);
}

}  // namespace skerry::testing
