#include "optim/adam.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

namespace skerry {

BOOST_AUTO_TEST_CASE(adam_follows_its_papers_update_and_averages_its_steps) {
  const std::vector<float> start = {1, -2};
  const std::vector<float> decays = {0, 0.5F};
  Adam adam(start, decays, 0.1F);
  std::vector<double> weights = {1, -2};
  std::vector<double> average = weights;
  std::vector<double> means(2);
  std::vector<double> squares(2);
  for (int step = 1; step <= 30; ++step) {
    for (std::size_t at = 0; at < 2; ++at) {
      const double slope = 3 * weights[at] + std::sin(step);
      adam.gradient()[at] = static_cast<float>(slope);
      means[at] = 0.9 * means[at] + 0.1 * slope;
      squares[at] = 0.95 * squares[at] + 0.05 * slope * slope;
      const double move = means[at] / (1 - std::pow(0.9, step)) /
                          std::sqrt(squares[at] / (1 - std::pow(0.95, step)));
      weights[at] -= 0.1 * (move + decays[at] * weights[at]);
      average[at] += (weights[at] - average[at]) * 6 / (step + 5);
    }
    adam.step();
  }
  for (std::size_t at = 0; at < 2; ++at) {
    BOOST_TEST(std::abs(adam.weights()[at] - weights[at]) < 1e-5);
    BOOST_TEST(std::abs(adam.average()[at] - average[at]) < 1e-5);
  }
}

}  // namespace skerry
