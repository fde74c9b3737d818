#include <boost/test/unit_test.hpp>

#include "optim/matrices.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

/// Updates a covariance with random vectors, and returns what it should now be.
Matrix update_at_random(Covariance& covariance, std::size_t n, CovarianceForm form,
                        std::size_t count) {
  Rng rng(n);
  Matrix expected = identity(n);
  for (int round = 0; round < 10; ++round) {
    Batch vectors(count, n);
    for (std::size_t at = 0; at < count; ++at) {
      for (float& entry : vectors[at]) entry = static_cast<float>(rng.normal(0, 0.3));
      add_outer(at == 0 ? 0.9 : 1, expected, 1, {vectors[at].begin(), vectors[at].end()}, form);
    }
    covariance.update(0.9, vectors);
  }
  return expected;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(covariance)

BOOST_AUTO_TEST_CASE(an_updated_factor_is_the_cholesky_factor_of_the_updated_matrix) {
  on_every_simd_target([](const std::string& target) {
    for (const CovarianceForm form : {CovarianceForm::full, CovarianceForm::diagonal}) {
      for (const std::size_t n : {1, 2, 7, 16, 17, 38, 67}) {
        for (const std::size_t count : {1, 9}) {
          Covariance covariance(n, form);
          const Matrix expected = cholesky(update_at_random(covariance, n, form, count));
          BOOST_TEST(distance(factor_of(covariance, n), expected) < 1e-6 * static_cast<double>(n),
                     target << ", " << n << " genes, " << count << " vectors");
        }
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(the_factor_has_the_same_bits_on_avx2_and_avx512, *needs_avx512()) {
  const auto factor_on = [](const char* target) {
    select_simd(target);
    Covariance covariance(53, CovarianceForm::full);
    update_at_random(covariance, 53, CovarianceForm::full, 8);
    return factor_of(covariance, 53);
  };
  const Matrix narrow = factor_on("avx2");
  BOOST_TEST((factor_on("avx512") == narrow));
}

BOOST_AUTO_TEST_CASE(a_direction_that_a_matrix_of_floats_would_lose_is_kept) {
  // C becomes the matrix of ones plus 1e-10 I, so the second gene's own variance is 2e-10.
  Covariance covariance(2, CovarianceForm::full);
  Batch ones(1, 2);
  std::ranges::fill(ones[0], 1.0F);
  covariance.update(1e-10, ones);
  BOOST_CHECK_CLOSE(factor_of(covariance, 2)[1][1], std::sqrt(2e-10), 2);
  BOOST_TEST(!covariance.is_degenerate());
}

BOOST_AUTO_TEST_CASE(a_vanishing_a_huge_or_a_broken_matrix_is_degenerate_until_it_is_reset) {
  for (const CovarianceForm form : {CovarianceForm::full, CovarianceForm::diagonal}) {
    for (const double decay : {0.0, 1e-20, 1e20, HUGE_VAL}) {
      Covariance covariance(5, form);
      Batch zeros(2, 5);
      covariance.update(decay, zeros);
      BOOST_TEST(covariance.is_degenerate());
      covariance.reset();
      BOOST_TEST((factor_of(covariance, 5) == identity(5)));
    }
  }
}

BOOST_AUTO_TEST_CASE(only_a_diagonal_may_be_huge) {
  BOOST_TEST(mentions(refusal([] { Covariance(1'000'000, CovarianceForm::full); }), "diagonal"));
  BOOST_TEST(!Covariance(1'000'000, CovarianceForm::diagonal).is_degenerate());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
