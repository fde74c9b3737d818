#include "stats/interval.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace skerry {
namespace {

constexpr double z = 1.959963984540054;

double effective_rows(std::span<const Cluster> clusters, double rows, double share) {
  const auto count = static_cast<double>(clusters.size());
  if (count == rows || count == 1) return count;
  double squared_sizes = 0;
  double squared_residuals = 0;
  for (const Cluster& cluster : clusters) {
    const auto size = static_cast<double>(cluster.rows);
    squared_sizes += size * size;
    squared_residuals += std::pow(static_cast<double>(cluster.errors) - share * size, 2);
  }
  // Kish's count takes each cluster's rows for one. It is the least that the rows can be worth, and
  // all that can be said of rows that never differ.
  const double least = rows * rows / squared_sizes;
  if (share == 0 || share == 1) return least;
  const double variance = count / (count - 1) * squared_residuals / (rows * rows);
  const double t = boost::math::quantile(boost::math::students_t(count - 1), 0.975);
  return std::max(least, std::min(rows, share * (1 - share) / variance) * (z * z) / (t * t));
}

}  // namespace

std::array<double, 2> error_interval(std::span<const Cluster> clusters) {
  double rows = 0;
  double errors = 0;
  for (const Cluster& cluster : clusters) {
    rows += static_cast<double>(cluster.rows);
    errors += static_cast<double>(cluster.errors);
  }
  const double share = errors / rows;
  const double n = effective_rows(clusters, rows, share);
  const double centre = (share + z * z / (2 * n)) / (1 + z * z / n);
  const double reach =
      z * std::sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {errors == 0 ? 0 : centre - reach, errors == rows ? 1 : centre + reach};
}

}  // namespace skerry
