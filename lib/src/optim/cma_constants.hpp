#pragma once

#include <vector>

#include "optim/covariance.hpp"

namespace skerry {

/// The usual lambda = 4 + floor(3 ln n).
std::size_t usual_cma_population(std::size_t dimension);

/// CMA-ES's default strategy parameters, beside their usual symbols.
struct CmaConstants {
  CmaConstants(std::size_t dimension, std::size_t population, CovarianceForm form);

  std::vector<double> weights;  ///< w, for the better half by rank; they sum to 1
  double selection_mass;        ///< mu_eff
  double step_path_rate;        ///< c_sigma
  double step_damping;          ///< d_sigma
  double covariance_path_rate;  ///< c_c
  double rank_one_rate;         ///< c_1
  double rank_mu_rate;          ///< c_mu
  double expected_length;       ///< chi_n, of a standard normal vector
  double long_path;             ///< from this length of the step path on, h_sigma is 0
};

}  // namespace skerry
