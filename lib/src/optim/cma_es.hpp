#pragma once

#include "optim/cma_constants.hpp"
#include "optim/stagnation.hpp"
#include "skerry/base/rng.hpp"

namespace skerry {

struct CmaOptions {
  /// At least 4, or 0 for the usual number.
  std::size_t population = 0;
  CovarianceForm form = CovarianceForm::full;
  /// Each start has its mean uniform in [-start_range, start_range], and this step size.
  double start_range = 1;
  double first_step = 0.1;
};

/// CMA-ES (Hansen and Ostermeier 2001) on a Cholesky factor (Krause, Arbonès and Igel 2016), or
/// its separable form (Ros and Hansen 2008). When it can get no further, it starts afresh.
class CmaEs final : public Optimizer {
 public:
  /// Throws InputError if the population or the matrix would be too large.
  CmaEs(std::size_t dimension, CmaOptions options, Rng rng);
  CmaEs(const CmaEs&) = delete;

  Batch& ask() override { return candidates_; }
  void tell(const Batch& scored) override;

  std::span<const float> mean() const { return search_.mean; }
  double step_size() const { return search_.step_size; }
  const Covariance& covariance() const { return covariance_; }
  std::size_t restarts() const { return restarts_; }

 private:
  /// What begins anew with each start, besides the covariance.
  struct Search {
    std::vector<float> mean;             ///< m
    double step_size;                    ///< sigma
    std::vector<float> step_path;        ///< p_sigma
    std::vector<float> covariance_path;  ///< p_c
    Stagnation stagnation;
    /// The step path starts at zero, and still lacks this share of its variance.
    double path_shortfall = 1;
  };

  Search start() const;
  void sample(std::size_t first, std::size_t end);
  void recombine(const Batch& vectors, std::span<const std::size_t> ranking,
                 std::span<float> average) const;
  void adapt(std::span<const std::size_t> ranking);
  bool has_diverged() const;

  CmaOptions options_;
  Rng rng_;
  Covariance covariance_;
  Batch normals_;     ///< z
  Batch steps_;       ///< y = R'z
  Batch candidates_;  ///< x = m + sigma y
  CmaConstants constants_;
  /// The vectors whose outer products are added to the covariance.
  Batch terms_;
  std::vector<float> mean_normal_;
  std::vector<float> mean_step_;
  std::uint32_t generation_ = 0;
  std::size_t restarts_ = 0;
  Search search_;
};

}  // namespace skerry
