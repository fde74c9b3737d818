#include "optim/lbfgs.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <vector>

namespace skerry {

BOOST_AUTO_TEST_CASE(lbfgs_crosses_rosenbrocks_valley_in_few_evaluations) {
  std::vector<float> point = {-1.2F, 1};
  const SmoothFunction valley{[&](std::span<float> gradient) {
    const double x = point[0];
    const double rise = point[1] - x * x;
    gradient[0] = static_cast<float>(-400 * x * rise - 2 * (1 - x));
    gradient[1] = static_cast<float>(200 * rise);
    return 100 * rise * rise + (1 - x) * (1 - x);
  }};
  BOOST_TEST(minimise(valley, point, {100}).cost < 1e-8);
  BOOST_TEST(std::abs(point[0] - 1) < 1e-3);
}

BOOST_AUTO_TEST_CASE(with_the_inverse_hessian_lbfgs_solves_a_quadratic_within_its_evaluations) {
  std::vector<float> point = {1, 1, 1};
  const std::vector<float> curvature = {1, 100, 10000};
  const auto bowl = [&](std::span<float> gradient) {
    double cost = 0;
    for (std::size_t at = 0; at < 3; ++at) {
      gradient[at] = curvature[at] * point[at];
      cost += gradient[at] * point[at] / 2;
    }
    return cost;
  };
  const auto divide = [&](std::span<float> vector) {
    for (std::size_t at = 0; at < 3; ++at) vector[at] /= curvature[at];
  };
  const Descent descent = minimise({bowl, divide}, point, {3});
  BOOST_TEST((descent.cost < 1e-6 && descent.evaluations == 3));
}

BOOST_AUTO_TEST_CASE(lbfgs_never_moves_to_a_point_without_a_cost) {
  std::vector<float> point = {0};
  const SmoothFunction cliff{[&](std::span<float> gradient) -> double {
    gradient[0] = -1;
    return point[0] > 1 ? NAN : -point[0];
  }};
  const double cost = minimise(cliff, point, {200}).cost;
  BOOST_TEST(cost == -point[0]);
  BOOST_TEST((point[0] > 0.9 && point[0] <= 1));
}

}  // namespace skerry
