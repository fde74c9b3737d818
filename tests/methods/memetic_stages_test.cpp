#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "kernel/gradient/sparse.hpp"
#include "methods/built_in.hpp"
#include "methods/memetic/student.hpp"
#include "skerry/train/pruning.hpp"
#include "support/rules.hpp"

namespace skerry::memetic {
namespace {

using testing::Row;

struct Stage {
  Dataset none;
  Settings settings = memetic_method().defaults;
  Job job{none, none, settings, Rng(1)};
  Recipe recipe;
  Workshop shop{job, recipe};
};

template <class Rule>
Dataset rows_of(std::size_t rows, std::size_t inputs, std::uint64_t seed, Rule rule) {
  return with_targets(testing::ruled(rows, inputs, 2, seed, rule));
}

bool is_xor(const Row& x) {
  return x[1] * x[4] > 0;
}

std::size_t choice(const std::vector<Standing>& sizes, const Dataset& data, double price) {
  return sizes[choose_size(sizes, data, 5, price, {})].weights;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(memetic_stages)

BOOST_FIXTURE_TEST_CASE(batch_training_returns_to_its_best_on_the_judges_rows, Stage) {
  const Dataset data = rows_of(500, 6, 1, is_xor);
  const Dataset opposite = rows_of(200, 6, 2, [](const Row& x) { return !is_xor(x); });
  const Network start = new_network(data, 16, 16, false, 1, Rng(1));
  Network learnt = start;
  Network early = start;
  train_on_batches(learnt, data, rows_of(200, 6, 2, is_xor), 1, 0, 5000, shop, Rng(1));
  BOOST_TEST(mistakes_of(answers(learnt, opposite), opposite) > 93);
  BOOST_TEST(job.budget->spent() < 5000U);
  train_on_batches(early, data, opposite, 1, 0, 5000, shop, Rng(1));
  BOOST_TEST(loss_of(answers(early, opposite), opposite) < 40);
}

BOOST_FIXTURE_TEST_CASE(sparse_training_keeps_only_the_inputs_of_the_rule, Stage) {
  const Dataset data = rows_of(800, 20, 1, is_xor);
  Network network = new_network(data, 12, 0, false, 1, Rng(1));
  train_sparsely(network, data, 60, shop);
  BOOST_TEST(network.inputs == (std::vector<std::size_t>{1, 4}));
}

BOOST_FIXTURE_TEST_CASE(the_held_out_rows_choose_the_kind_of_teacher_that_suits_the_rule, Stage) {
  Rng noise(1);
  const auto line = [&](const Row& x) { return noise.normal(x[0] + x[1]) > 0; };
  BOOST_TEST(train_teacher(rows_of(300, 10, 1, line), shop, Rng(1)).shares[Teacher::linear] > 0);
  const auto stripes = [](const Row& x) { return std::sin(6 * x[0]) * std::sin(3 * x[1]) > 0; };
  BOOST_TEST(train_teacher(rows_of(1500, 2, 1, stripes), shop, Rng(1)).shares[Teacher::broad] == 1);
  const Teacher teacher = train_teacher(rows_of(800, 100, 1, is_xor), shop, Rng(1));
  BOOST_TEST(teacher.shares[Teacher::sparse] == 1);
  const Dataset fresh = rows_of(2000, 100, 2, is_xor);
  BOOST_TEST(mistakes_of(teacher.answers(fresh), fresh) < 2);
  BOOST_TEST(teacher.mistakes < 3);
}

BOOST_FIXTURE_TEST_CASE(no_teacher_trains_on_the_group_of_a_row_that_judges_it, Stage) {
  // Each row comes four times, with a label that is random by group.
  const Dataset distinct = rows_of(100, 8, 1, [n = 0](const Row&) mutable { return n++ % 2; });
  Rows rows;
  for (std::uint32_t row = 0; row < 400; ++row) rows.push_back(row % 100);
  Dataset data = distinct.subset(rows);
  BOOST_TEST(train_teacher(data, shop, Rng(1)).mistakes < 15);
  data.groups.of_row = rows;
  BOOST_TEST(train_teacher(data, shop, Rng(1)).mistakes > 33);
}

BOOST_FIXTURE_TEST_CASE(a_student_starts_from_what_the_sparse_teachers_found, Stage) {
  const Dataset data = rows_of(800, 100, 1, is_xor);
  const Teacher teacher = train_teacher(data, shop, Rng(1));
  const Network student = new_student(teacher, data, 128, recipe, Rng(1));
  BOOST_TEST(student.inputs.size() < 20U);
  BOOST_TEST(mistakes_of(answers(student, data), data) < 10);
  BOOST_TEST(new_student(teacher, data, 3, recipe, Rng(1)).hidden_neurons() == 3U);
}

BOOST_FIXTURE_TEST_CASE(pruning_lands_on_the_limits_and_goes_down_to_a_constant, Stage) {
  const Dataset data = rows_of(1000, 8, 1, is_xor);
  Network student = new_network(data, 12, 6, true, 1, Rng(1));
  train_on_batches(student, data, data, 1, 0, 1000, shop, Rng(1));
  const std::vector<Wiring> sizes = prune_stepwise(student, data, {30, 2}, 0.1F, shop);
  BOOST_TEST((sizes.front().size() == 1 && sizes.back().size() > 24 && sizes.back().size() <= 30));
  BOOST_TEST(
      (std::ranges::adjacent_find(sizes, std::greater_equal(), &Wiring::size) == sizes.end()));
  BOOST_TEST(sizes.back().network().inputs == (std::vector<std::size_t>{1, 4}));
  BOOST_TEST(mistakes_of(answers(sizes.back(), data), data) < 2);
}

BOOST_AUTO_TEST_CASE(a_doubling_must_gain_more_than_the_price) {
  const std::vector<Standing> sizes = {{1, 9}, {8, 1}, {16, 0.7}, {32, 0.6}};
  const Dataset data = rows_of(1000, 1, 1, [](const Row& x) { return x[0] > 0; });
  BOOST_TEST(choice(sizes, data, 0) == 32U);
  BOOST_TEST(choice(sizes, data, 0.2) == 16U);
  BOOST_TEST(choice(sizes, data, 0.4) == 8U);
  BOOST_TEST(choice(sizes, data, 3) == 1U);
  // A constant loses about one point here, so size costs a twentieth.
  BOOST_TEST(choice(sizes, rows_of(1000, 1, 1, [](const Row& x) { return x[0] > 1.7; }), 3) == 16U);
  // 18 ln(6 / 5.7) is 0.92, and 18 ln(5.7 / 5.6) is 0.32.
  BOOST_TEST(choice(sizes, testing::ruled(99, 1, 1, 1, [](const Row& x) { return x[0]; }), 0.4) ==
             16U);
}

BOOST_AUTO_TEST_CASE(in_time_order_a_gain_on_one_stretch_alone_buys_no_weights) {
  const Dataset data = rows_of(1000, 1, 1, [](const Row& x) { return x[0] > 0; });
  const Standing large{32, 0, {1, 1, 1, 1}};
  BOOST_TEST(choice({{4, 2, {9, 1, 1, 1}}, large}, data, 0.1) == 4U);
  BOOST_TEST(choice({{4, 2, {3, 2, 4, 3}}, large}, data, 0.1) == 32U);
  BOOST_TEST(choice({{4, 2, {90, 1, 1, 1}}, large}, data, 0.1) == 32U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::memetic
