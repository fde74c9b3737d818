#pragma once

// Plain double arithmetic on matrices, against which the covariance's floats are checked.

#include <algorithm>
#include <cmath>
#include <vector>

#include "optim/covariance.hpp"

namespace skerry::testing {

using Doubles = std::vector<double>;
using Matrix = std::vector<Doubles>;

inline Matrix identity(std::size_t n) {
  Matrix matrix(n, Doubles(n));
  for (std::size_t at = 0; at < n; ++at) matrix[at][at] = 1;
  return matrix;
}

/// matrix = keep * matrix + weight * vv', with nothing off the diagonal in that form.
inline void add_outer(double keep, Matrix& matrix, double weight, const Doubles& v,
                      CovarianceForm form) {
  for (std::size_t row = 0; row < v.size(); ++row) {
    for (std::size_t column = 0; column < v.size(); ++column) {
      if (form == CovarianceForm::full || row == column)
        matrix[row][column] = keep * matrix[row][column] + weight * v[row] * v[column];
    }
  }
}

/// The upper triangular R with R'R = matrix.
inline Matrix cholesky(const Matrix& matrix) {
  const std::size_t n = matrix.size();
  Matrix factor(n, Doubles(n));
  for (std::size_t row = 0; row < n; ++row) {
    for (std::size_t column = row; column < n; ++column) {
      double rest = matrix[row][column];
      for (std::size_t above = 0; above < row; ++above)
        rest -= factor[above][row] * factor[above][column];
      factor[row][column] = column == row ? std::sqrt(rest) : rest / factor[row][row];
    }
  }
  return factor;
}

/// The step that a unit vector gives is a row of the factor.
inline Matrix factor_of(const Covariance& covariance, std::size_t n) {
  Batch units(n, n);
  for (std::size_t at = 0; at < n; ++at) units[at][at] = 1;
  Batch rows(n, n);
  covariance.correlate(units, 0, n, rows);
  Matrix factor;
  for (std::size_t at = 0; at < n; ++at) factor.emplace_back(rows[at].begin(), rows[at].end());
  return factor;
}

/// Not a number if any entry is not.
inline double distance(const Matrix& a, const Matrix& b) {
  double squares = 0;
  for (std::size_t row = 0; row < a.size(); ++row) {
    for (std::size_t column = 0; column < a[row].size(); ++column)
      squares += std::pow(a[row][column] - b[row][column], 2);
  }
  return std::sqrt(squares);
}

}  // namespace skerry::testing
