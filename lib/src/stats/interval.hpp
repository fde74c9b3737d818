#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace skerry {

/// Rows that may err together, such as one subject's.
struct Cluster {
  std::size_t rows = 0;
  std::size_t errors = 0;
};

/// Wilson's 95% interval for the share of errors, from 0 to 1. Where clusters have several rows, it
/// takes the number of independent rows that would vary as much as the clusters do (Korn and
/// Graubard 1998). Every cluster has a row.
std::array<double, 2> error_interval(std::span<const Cluster> clusters);

}  // namespace skerry
