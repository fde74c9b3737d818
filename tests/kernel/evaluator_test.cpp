#include "kernel/population/evaluator.hpp"

#include <omp.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>

#include "kernel/verify.hpp"
#include "skerry/kernel/gradient.hpp"
#include "skerry/net/reference.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"
#include "train/answers.hpp"

using namespace skerry;
using namespace skerry::testing;

namespace {

/// A dataset, and networks of mixed width to score on it.
struct Trial {
  Dataset data;
  std::vector<AlignedVector<float>> weights;
  std::vector<Candidate> candidates;

  Trial(std::size_t rows, std::size_t networks, Rng rng)
      : data(random_dataset(rows, 1 + rng.below(24), 2 + rng.below(7), rng.fork("data"))) {
    if (rng.below(2) == 0) balance_classes(data);
    for (std::size_t at = 0; at < networks; ++at) {
      const Shape shape{data.inputs(), 1 + rng.below(15), data.classes()};
      weights.push_back(random_genes(shape.weights(), 2, rng));
      candidates.push_back({weights.back().data(), shape.hidden});
    }
  }

  std::vector<Errors> losses(const Evaluator& evaluator) {
    evaluator.evaluate(candidates);
    std::vector<Errors> result(candidates.size());
    std::ranges::transform(candidates, result.begin(), &Candidate::loss);
    return result;
  }
};

Errors loss_of(const Evaluator& evaluator, const float* weights, std::size_t hidden) {
  Candidate candidate{weights, hidden};
  evaluator.evaluate({&candidate, 1});
  return candidate.loss;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_reference_path_matches_a_worked_example) {
  Network network = make_network(1, {{1, Activation::tanh}, {2, Activation::tanh}});
  network.layers[0].weights = {0.5, -1};
  network.layers[1].weights = {0.25, 2, 0, -1};
  const Dataset data{{0}, {0, 2}, {0, 0}, {1, 1}};
  double squares = 0;
  for (const double hidden : {std::tanh(0.5), std::tanh(-1.5)}) {
    squares += std::pow(std::tanh(0.25 + 2 * hidden) - 1, 2) + std::pow(std::tanh(-hidden), 2);
  }
  const Assessment assessment = assess(network, data);
  BOOST_TEST(std::abs(assessment.squared_error - squares / 2) < 1e-14);
  BOOST_TEST(assessment.confusion[0] == std::vector<std::size_t>({1, 1}));
}

BOOST_AUTO_TEST_CASE(tanh_is_within_two_millionths_everywhere) {
  std::vector<float> arguments = {0, 1e-40F, 1e-20F, 50, 1e19F, 3e38F, INFINITY};
  for (int step = 1; step < 100'000; ++step) arguments.push_back(static_cast<float>(step) * 1e-4F);
  on_every_simd_target([&](const std::string& target) {
    double worst = 0;
    for (const float sign : {1.0F, -1.0F}) {
      std::vector<float> values = arguments;
      for (float& value : values) value *= sign;
      activate(Activation::tanh, values);
      for (std::size_t at = 0; at < values.size(); ++at) {
        const double error = std::abs(values[at] - std::tanh(double{sign * arguments[at]}));
        if (!(error <= worst)) worst = std::isnan(error) ? 1 : error;
      }
    }
    BOOST_TEST(worst < 2e-6, target << ": " << worst);
  });
}

BOOST_AUTO_TEST_CASE(the_kernel_matches_the_reference_path_on_every_target) {
  on_every_simd_target([](const std::string& target) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      Trial trial(seed < 20 ? 1 + seed : 1 + Rng(seed).below(300), 4, Rng(seed));
      const Evaluator evaluator(trial.data, {});
      const std::vector<Errors> losses = trial.losses(evaluator);
      for (std::size_t at = 0; at < losses.size(); ++at) {
        const Shape shape = evaluator.shape(trial.candidates[at].hidden);
        const Assessment expected =
            assess(to_network(shape, trial.weights[at], Activation::tanh), trial.data, 1e-4);
        BOOST_TEST(std::abs(losses[at].squared - expected.squared_error) < 1e-4, target << seed);
        BOOST_TEST(
            std::abs(losses[at].error - expected.weighted_error) <= expected.boundary_share + 1e-6,
            target << seed);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(the_class_is_the_largest_sum_even_when_saturated_and_the_lowest_wins_a_tie) {
  const Dataset data{{0}, {0, 0, 0, 0}, {1, 1, 1, 2}, {1, 1, 1}};
  const Evaluator evaluator(data, {});
  AlignedVector<float> weights(16);
  for (const float third : {30.0F, 31.0F}) {
    std::ranges::copy(std::array{20.0F, 30.0F, third}, weights.begin());
    const double expected = third == 30 ? 0.25 : 0.75;
    BOOST_TEST(loss_of(evaluator, weights.data(), 1).error == expected);
    const Network network = to_network(evaluator.shape(1), weights, Activation::tanh);
    BOOST_TEST(assess(network, data).weighted_error == expected);
  }
}

BOOST_AUTO_TEST_CASE(avx2_and_avx512_give_the_same_losses, *needs_avx512()) {
  Trial trial(333, 70, Rng(5));
  select_simd("avx2");
  const std::vector<Errors> narrow = trial.losses(Evaluator(trial.data, {}));
  select_simd("avx512");
  BOOST_TEST((trial.losses(Evaluator(trial.data, {})) == narrow));
}

BOOST_AUTO_TEST_CASE(no_skipped_work_and_no_split_of_rows_changes_a_bit) {
  for (const std::size_t rows : {70, 1000, 17'000}) {
    Trial trial(rows, 12, Rng(rows));
    // These numbers are too small to change a sum, but the kernel cannot skip them as it does
    // zeros.
    Dataset dense = trial.data;
    std::ranges::replace(dense.values, 0.0F, 1e-30F);
    const ThreadCount one(1);
    std::vector<Errors> expected = trial.losses(Evaluator(dense, {}));
    // Half of the candidates just lose, and half just win.
    for (std::size_t at = 0; at < expected.size(); ++at) {
      trial.candidates[at].ceiling =
          (expected[at].error + expected[at].squared) * (at % 2 ? 1 + 1e-9 : 0.9);
      if (at % 2 == 0) expected[at] = {HUGE_VAL, HUGE_VAL};
    }
    for (const int threads : {1, 5}) {
      const ThreadCount count(threads);
      Evaluator evaluator(trial.data, {});
      BOOST_TEST((trial.losses(evaluator) == expected), rows << " rows");
      evaluator.put_hardest_rows_first(trial.candidates);
      BOOST_TEST((trial.losses(evaluator) == expected), rows << " rows, hardest first");
    }
  }
}

BOOST_AUTO_TEST_CASE(a_zero_neuron_leaves_every_output_unchanged) {
  Trial trial(200, 30, Rng(9));
  const Evaluator evaluator(trial.data, {});
  for (std::size_t at = 0; at < trial.weights.size(); ++at) {
    const std::size_t hidden = trial.candidates[at].hidden;
    AlignedVector<float> grown = trial.weights[at];
    grown.resize(padded(evaluator.shape(hidden + 1).weights()));
    BOOST_TEST((loss_of(evaluator, grown.data(), hidden + 1) ==
                loss_of(evaluator, trial.weights[at].data(), hidden)));
  }
}

BOOST_AUTO_TEST_CASE(a_weight_that_is_not_a_number_gives_an_infinite_loss) {
  Trial trial(100, 1, Rng(3));
  const Evaluator evaluator(trial.data, {});
  const std::size_t last = evaluator.shape(trial.candidates[0].hidden).weights() - 1;
  on_every_simd_target([&](const std::string& target) {
    for (const float bad : {NAN, INFINITY, -1e30F}) {
      trial.weights[0][last] = bad;
      BOOST_TEST(std::isinf(trial.losses(evaluator)[0].squared), target);
    }
  });
}

BOOST_AUTO_TEST_CASE(verification_notices_one_row_or_one_percent) {
  const Dataset data = random_dataset(300, 9, 2, Rng(1));
  const Evaluator evaluator(data, {});
  Rng rng(2);
  const AlignedVector<float> weights = random_genes(evaluator.shape(3).weights(), 2, rng);
  const Network network = to_network(evaluator.shape(3), weights, Activation::tanh);
  const Errors loss = loss_of(evaluator, weights.data(), 3);
  BOOST_CHECK_NO_THROW(verify_loss(evaluator, network, loss));
  BOOST_CHECK_THROW(verify_loss(evaluator, network, {loss.error + 1.0 / 300, loss.squared}),
                    std::logic_error);
  BOOST_CHECK_THROW(verify_loss(evaluator, network, {loss.error, loss.squared * 1.01}),
                    std::logic_error);
}

BOOST_AUTO_TEST_CASE(verification_notices_a_wrong_brier_score_even_if_every_row_is_a_tie) {
  const Dataset data = with_targets(random_dataset(300, 4, 2, Rng(1)));
  const Network undecided = make_network(4, {{1, Activation::logistic}});
  BOOST_CHECK_NO_THROW(verify_answers(data, undecided, Answers(300, 0.5F)));
  BOOST_CHECK_THROW(verify_answers(data, undecided, data.targets), std::logic_error);
  BOOST_CHECK_THROW(verify_answers(data, undecided, Answers(300, NAN)), std::logic_error);
}
