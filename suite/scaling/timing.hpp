#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace skerry {

double seconds_of(const std::function<void()>& work);

/// Of one value or more.
double median(std::vector<double> values);

/// Runs `work` with OpenMP set to this many threads.
void with_threads(std::size_t threads, const std::function<void()>& work);

/// Runs `work` in each of `count` processes at once, on one thread each.
void in_processes(std::size_t count, const std::function<void()>& work);

}  // namespace skerry
