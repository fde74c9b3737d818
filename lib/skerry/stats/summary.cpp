#include "skerry/stats/summary.hpp"

#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>

namespace skerry {

Summary summarize(std::span<const double> values) {
  if (values.size() < 2) return {values.size(), values.empty() ? 0 : values.front()};
  const auto [mean, variance] =
      boost::math::statistics::mean_and_sample_variance(values.begin(), values.end());
  return {values.size(), mean, std::sqrt(variance)};
}

}  // namespace skerry
