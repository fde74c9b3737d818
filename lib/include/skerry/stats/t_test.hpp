#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace skerry {

struct Summary {
  std::size_t count = 0;
  double mean = 0;
  /// The sample standard deviation. Exactly 0 if all values are alike.
  double deviation = 0;
};

Summary summarize(std::span<const double> values);

/// The level of every test. Intervals cover the remaining 95%.
inline constexpr double significance_level = 0.05;

/// A difference of two means, with its uncertainty.
struct TTest {
  /// `welch`, `corrected` or `one-sample`.
  std::string name;
  /// Absent if there was nothing to subtract.
  std::optional<double> difference;
  double standard_error = 0;
  double df = 0;
  /// Why there is no result; empty if there is one. The functions below need a result.
  std::string undefined;
  /// Whether the standard error allows for runs that share their rows.
  bool overlap = false;

  bool defined() const { return undefined.empty(); }
  double t() const;
  /// Two-sided.
  double p() const;
  std::pair<double, double> interval() const;
  /// One-sided: small if the difference lies clearly above, or below, `bound`.
  double p_above(double bound) const;
  double p_below(double bound) const;
  /// Two one-sided tests (TOST) of the difference lying within `margin` of zero.
  double equivalence_p(double margin) const;
};

// Runs on resampled splits share their rows, so their mean is far less certain than their number
// suggests. Nadeau and Bengio (2003) give its variance as (1 / runs + test rows / training rows)
// times that of one run. A ratio of 0 takes the runs as independent.

TTest welch_test(const Summary& a, const Summary& b, double test_to_training_rows = 0);

/// For paired differences.
TTest corrected_resampled_test(const Summary& differences, double test_to_training_rows);

/// Treats `reference` as exact.
TTest one_sample_test(const Summary& a, double reference, double test_to_training_rows = 0);

/// Holm's adjusted p-values, in the order given. If these tests were picked from a larger family,
/// the others count as having shown nothing.
std::vector<double> holm(std::span<const double> p_values, std::size_t family = 0);

inline std::size_t pairs_among(std::size_t count) {
  return count * (count - 1) / 2;
}

}  // namespace skerry
