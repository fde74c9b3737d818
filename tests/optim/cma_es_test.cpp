#include "optim/cma_es.hpp"

#include <boost/test/unit_test.hpp>

#include "optim/de_exam.hpp"
#include "optim/matrices.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

constexpr std::array both_forms = {CovarianceForm::full, CovarianceForm::diagonal};

double slope(std::span<const float> genes) {
  return genes[0];
}

/// The published rules in double, on the matrix itself. It shares no code with CmaEs.
struct Textbook {
  CovarianceForm form;
  Doubles mean;
  double sigma;
  Matrix c = identity(mean.size());
  Doubles p_sigma = Doubles(mean.size());
  Doubles p_c = Doubles(mean.size());
  int generations = 0;
  int held_back = 0;

  void tell(const Batch& batch) {
    const std::size_t genes = mean.size();
    const auto n = static_cast<double>(genes);
    Doubles w;
    for (std::size_t rank = 1; rank <= batch.size() / 2; ++rank)
      w.push_back(std::log(static_cast<double>(batch.size() + 1) / 2) - std::log(rank));
    const double total = std::accumulate(w.begin(), w.end(), 0.0);
    for (double& weight : w) weight /= total;
    const double u = 1 / std::inner_product(w.begin(), w.end(), w.begin(), 0.0);
    const double cs = (u + 2) / (n + u + 5);
    const double ds = 1 + cs + 2 * std::max(0.0, std::sqrt((u - 1) / (n + 1)) - 1);
    const double cc = (4 + u / n) / (n + 4 + 2 * u / n);
    const double faster = form == CovarianceForm::full ? 1 : (n + 2) / 3;
    const double c1 = faster * 2 / (std::pow(n + 1.3, 2) + u);
    const double cmu = std::min(1 - c1, faster * 2 * (u - 2 + 1 / u) / (std::pow(n + 2, 2) + u));
    const double chi = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));

    const std::vector<std::size_t> ranking = batch.ranking();
    const Matrix r = cholesky(c);
    Matrix y(w.size(), Doubles(genes));
    Doubles y_mean(genes);
    Doubles whitened(genes);
    for (std::size_t i = 0; i < genes; ++i) {
      for (std::size_t rank = 0; rank < w.size(); ++rank) {
        y[rank][i] = (batch[ranking[rank]][i] - mean[i]) / sigma;
        y_mean[i] += w[rank] * y[rank][i];
      }
      mean[i] += sigma * y_mean[i];
      whitened[i] = y_mean[i] / r[i][i];
      for (std::size_t j = 0; j < i; ++j) whitened[i] -= r[j][i] * whitened[j] / r[i][i];
      p_sigma[i] = (1 - cs) * p_sigma[i] + std::sqrt(cs * (2 - cs) * u) * whitened[i];
    }
    const double path = distance({p_sigma}, {Doubles(genes)});
    sigma *= std::exp(std::min(1.0, cs / ds * (path / chi - 1)));
    const double unbiased = path / std::sqrt(1 - std::pow(1 - cs, 2 * ++generations));
    const int h = unbiased < (1.4 + 2 / (n + 1)) * chi ? 1 : 0;
    held_back += 1 - h;
    for (std::size_t i = 0; i < genes; ++i)
      p_c[i] = (1 - cc) * p_c[i] + h * std::sqrt(cc * (2 - cc) * u) * y_mean[i];
    add_outer(1 - c1 - cmu + c1 * (1 - h) * cc * (2 - cc), c, c1, p_c, form);
    for (std::size_t rank = 0; rank < w.size(); ++rank)
      add_outer(1, c, cmu * w[rank], y[rank], form);
  }
};

Doubles mean_of(const CmaEs& search) {
  return {search.mean().begin(), search.mean().end()};
}

double median_evaluations(const Landscape& landscape, CovarianceForm form) {
  Doubles evaluations;
  for (std::uint64_t seed = 1; seed <= 11; ++seed) {
    CmaEs search(exam_genes, {.form = form, .first_step = 0.5}, Rng(seed));
    evaluations.push_back(evaluations_to_solve(search, landscape, 20'000));
  }
  std::ranges::sort(evaluations);
  return evaluations[evaluations.size() / 2];
}

/// The restarts in that many generations, in which every candidate must be finite.
std::size_t restarts_on(const Landscape& cost, CmaOptions options, int generations) {
  bool finite = true;
  Function function([&](std::span<const float> genes) {
    for (const float gene : genes) finite = finite && std::abs(gene) < 1e18F;
    return cost(genes);
  });
  CmaEs search(5, options, Rng(1));
  while (generations-- > 0) step(search, function);
  BOOST_TEST(finite);
  return search.restarts();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cma)

BOOST_AUTO_TEST_CASE(the_usual_population_is_4_plus_3_ln_n) {
  for (const std::size_t n : {1, 2, 10, 38, 153, 100'000})
    BOOST_TEST(usual_cma_population(n) == 4 + static_cast<std::size_t>(3 * std::log(n)));
}

BOOST_AUTO_TEST_CASE(each_generation_follows_the_published_rules) {
  constexpr std::size_t n = 19;
  for (const CovarianceForm form : both_forms) {
    // The largest population is damped further, and in the diagonal form its rates are capped.
    for (const std::size_t population : {0, 5, 200}) {
      CmaEs search(n, {population, form}, Rng(2));
      Textbook textbook{form, mean_of(search), search.step_size()};
      // A slope lengthens the step path until the other path is held back.
      for (int generation = 0; generation < 24; ++generation) {
        Function function(generation < 20 ? slope : sum_of_squares);
        textbook.tell(step(search, function));
        const Matrix factor = cholesky(textbook.c);
        const double tolerance = 1e-5 * distance(factor, Matrix(n, Doubles(n)));
        BOOST_TEST(distance(factor_of(search.covariance(), n), factor) < tolerance);
        BOOST_TEST(distance({mean_of(search)}, {textbook.mean}) < tolerance * textbook.sigma);
        BOOST_CHECK_CLOSE(search.step_size(), textbook.sigma, 0.005);
        // The textbook infers the steps from the candidates, so it needs their exact origin.
        textbook.mean = mean_of(search);
        textbook.sigma = search.step_size();
      }
      BOOST_TEST(textbook.held_back < textbook.generations);
      if (population == 200) BOOST_TEST(textbook.held_back > 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(candidates_have_the_mean_and_the_covariance_of_the_search) {
  constexpr std::size_t n = 3;
  constexpr std::size_t population = 40'000;
  Function valley([](std::span<const float> x) { return std::abs(x[0] - 2 * x[1] + x[2]); });
  for (const CovarianceForm form : both_forms) {
    CmaEs search(n, {population, form, 0.1, 0.5}, Rng(3));
    step(search, valley);
    const Doubles mean = mean_of(search);
    const double sigma = search.step_size();
    const Matrix factor = factor_of(search.covariance(), n);
    BOOST_TEST(distance(factor, identity(n)) > 0.3);

    const Batch sample = step(search, valley);
    Matrix second_moments(n, Doubles(n));
    Doubles drift(n);
    for (std::size_t member = 0; member < population; ++member) {
      Doubles y(n);
      for (std::size_t gene = 0; gene < n; ++gene) {
        y[gene] = (sample[member][gene] - mean[gene]) / sigma;
        drift[gene] += y[gene] / population;
      }
      add_outer(1, second_moments, 1.0 / population, y, CovarianceForm::full);
    }
    BOOST_TEST(distance({drift}, {Doubles(n)}) < 0.02);
    BOOST_TEST(distance(cholesky(second_moments), factor) < 0.02);
  }
}

BOOST_AUTO_TEST_CASE(it_solves_three_landscapes_in_about_the_evaluations_of_pagmos_cmaes) {
  const Doubles pagmo = {936, 5714, 5250};
  for (std::size_t at = 0; at < pagmo.size(); ++at) {
    const auto [name, landscape] = exam_functions()[at];
    BOOST_TEST_CONTEXT(name) {
      BOOST_CHECK_CLOSE(median_evaluations(landscape, CovarianceForm::full), pagmo[at], 15);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_diagonal_solves_an_upright_ellipsoid_sooner_but_not_a_rotated_one) {
  const Landscape upright = ellipsoid(exam_genes, 1e6, false);
  const Landscape rotated = ellipsoid(exam_genes, 1e6, true);
  BOOST_TEST(median_evaluations(upright, CovarianceForm::diagonal) < 2500);
  BOOST_TEST(median_evaluations(upright, CovarianceForm::full) > 4000);
  BOOST_TEST(median_evaluations(rotated, CovarianceForm::diagonal) > 20'000);
}

BOOST_AUTO_TEST_CASE(a_search_that_can_get_no_further_restarts_and_stays_finite) {
  Rng noise(4);
  const std::vector<std::pair<std::string, Landscape>> dead_ends = {
      {"plateau", [](auto) { return 1.0; }},
      {"stairs", [](auto x) { return std::floor(10 * sum_of_squares(x)); }},
      {"infinite", [](auto) { return HUGE_VAL; }},
      {"not a number", [](auto) { return NAN; }},
      {"noise", [&](auto) { return noise.uniform(); }},
      {"endless slope", slope},
      {"minimum at zero", sum_of_squares},
      {"minimum elsewhere", [](auto x) { return std::hypot(x[0] - 3, x[1] + 7); }},
      {"ever narrower valley", [](auto x) { return std::abs(double{x[0]} + x[1]); }},
      {"one gene matters", [](auto x) { return std::abs(x[0]); }}};
  for (const auto& [name, landscape] : dead_ends) {
    for (const CovarianceForm form : both_forms) {
      for (const std::size_t population : {4, 100}) {
        BOOST_TEST_CONTEXT(name << ", population " << population) {
          BOOST_TEST(restarts_on(landscape, {population, form}, 3000) > 0);
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_restart_begins_anew_somewhere_else) {
  CmaEs search(5, {}, Rng(5));
  const Doubles first_mean = mean_of(search);
  Function plateau([](auto) { return 1.0; });
  step(search, plateau);
  BOOST_TEST(search.restarts() == 1);
  BOOST_TEST(search.step_size() == CmaOptions().first_step);
  BOOST_TEST((factor_of(search.covariance(), 5) == identity(5)));
  BOOST_TEST(distance({mean_of(search)}, {first_mean}) > 0.5);
}

BOOST_AUTO_TEST_CASE(it_works_along_a_wall_of_infinite_costs) {
  const Landscape walled = [](std::span<const float> genes) {
    return genes[0] < 0 ? HUGE_VAL : sum_of_squares(genes);
  };
  BOOST_TEST(median_evaluations(walled, CovarianceForm::full) < 4000);
}

BOOST_AUTO_TEST_CASE(stagnation_compares_a_window_only_with_the_one_before) {
  Stagnation stagnation(2, 0.1);
  std::vector<bool> verdicts;
  for (const double cost : {1.0, 9.0, 8.0, 7.0, 6.0, 50.0, 5.8, 5.9})
    verdicts.push_back(stagnation.record(cost));
  BOOST_TEST(verdicts == (std::vector{false, false, false, true, false, false, false, true}));
}

BOOST_AUTO_TEST_CASE(candidates_do_not_depend_on_the_threads_that_build_them) {
  const auto candidates_on = [](std::size_t threads) {
    CmaEs search(21, {.population = 45}, Rng(6));
    Function function(rosenbrock, threads);
    for (int generation = 0; generation < 5; ++generation) step(search, function);
    return members_of(search.ask());
  };
  BOOST_TEST((candidates_on(1) == candidates_on(3)));
}

BOOST_AUTO_TEST_CASE(absurd_populations_are_refused) {
  BOOST_TEST(mentions(refusal([] { CmaEs(5, {3}, Rng(1)); }), "at least 4"));
  BOOST_TEST(mentions(refusal([] { CmaEs(100, {1'000'000}, Rng(1)); }), "1 GiB"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
