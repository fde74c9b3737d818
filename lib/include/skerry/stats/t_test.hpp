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

  bool defined() const { return undefined.empty(); }
  double t() const;
  /// Two-sided.
  double p() const;
  std::pair<double, double> interval() const;
  /// Two one-sided tests (TOST) of the difference lying within `margin` of zero.
  double equivalence_p(double margin) const;
};

TTest welch_test(const Summary& a, const Summary& b);

/// Nadeau and Bengio (2003), for paired differences on splits whose training rows overlap.
TTest corrected_resampled_test(const Summary& differences, double test_to_training_rows);

/// Treats `reference` as exact.
TTest one_sample_test(const Summary& a, double reference);

/// Holm's adjusted p-values, in the order given.
std::vector<double> holm(std::span<const double> p_values);

}  // namespace skerry
