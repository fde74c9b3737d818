#include "data/augment.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

namespace skerry {
namespace {

/// A number that counts the rows, twice that number, and a column of three categories.
Dataset counted(std::size_t rows) {
  Dataset data{
      .columns = {0, 1, 2, 2, 2}, .labels = std::vector<Label>(rows), .class_weights = {1}};
  for (std::size_t input = 0; input < 5; ++input) {
    for (std::size_t row = 0; row < rows; ++row) {
      data.values.push_back(
          static_cast<float>(input < 2 ? row * (input + 1) : row % 3 == input - 2));
    }
  }
  return data;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_mixture_lies_on_a_line_between_rows_and_has_one_category) {
  const Dataset mixed = with_mixtures(counted(101), 3000, 0.5, Rng(1));
  BOOST_TEST_REQUIRE(mixed.rows() == 3101U);
  std::size_t moved = 0;
  std::size_t swapped = 0;
  for (std::size_t row = 0; row < mixed.rows(); ++row) {
    const auto own = static_cast<float>(row % 101);
    const float x = mixed.input(0)[row];
    BOOST_TEST((row < 101 ? x == own : x >= own / 2 && x <= (own + 100) / 2));
    BOOST_TEST(mixed.input(1)[row] == 2 * x);
    const std::array flags = {mixed.input(2)[row], mixed.input(3)[row], mixed.input(4)[row]};
    BOOST_TEST((std::ranges::count(flags, 1.0F) == 1 && std::ranges::count(flags, 0.0F) == 2));
    moved += x != own ? 1 : 0;
    swapped += flags[row % 101 % 3] == 0 ? 1 : 0;
  }
  BOOST_TEST(moved > 2900U);
  // The mean share is a sixth, and two partners in three have another category.
  BOOST_TEST(std::abs(static_cast<double>(swapped) - 3000.0 / 9) < 60);
}

BOOST_AUTO_TEST_CASE(ramps_join_the_quantiles_of_numbers_and_keep_to_their_total) {
  const Dataset data = counted(101);
  const std::vector<Ramp> ramps = find_ramps(data, 4, 100);
  BOOST_TEST_REQUIRE(ramps.size() == 8U);
  BOOST_TEST((ramps[1].input == 0 && ramps[1].low == 25 && ramps[1].high == 50));
  const Dataset ramped = with_ramps(data, ramps);
  BOOST_TEST((ramped.inputs() == 13 && ramped.columns.back() == 1));
  const std::span<const float> second = ramped.input(6);
  BOOST_TEST((second[0] == -1 && second[25] == -1 && second[50] == 1 && second[100] == 1));
  BOOST_CHECK_CLOSE(second[30], -0.6, 1e-3);
  BOOST_TEST(find_ramps(data, 4, 5).size() == 4U);
  BOOST_TEST(find_ramps(data, 4, 3).empty());
}

}  // namespace skerry
