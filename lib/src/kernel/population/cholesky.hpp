#pragma once

// Work on the Cholesky factor R of a covariance matrix C = R'R. R is upper triangular and n by n.
// Each of its rows, and each of the other vectors, is aligned and takes `padded(n)` floats.

#include <cstddef>

namespace skerry {

/// Writes R'z for each of `count` vectors z. If z is standard normal, R'z has the covariance C.
void multiply_by_factor(const float* factor, std::size_t n, const float* vectors, std::size_t count,
                        float* products);

/// Makes R the factor of `decay` C + the sum of vv' over `count` vectors v, which it overwrites.
/// C is never formed, so floats serve for condition numbers up to the square of their precision.
void update_factor(float* factor, std::size_t n, double decay, float* vectors, std::size_t count);

}  // namespace skerry
