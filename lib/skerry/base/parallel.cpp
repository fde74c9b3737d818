#include "skerry/base/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

namespace skerry {

std::size_t available_threads() {
  static const int cores = omp_get_num_procs();
  const bool may_fork = omp_get_active_level() < omp_get_max_active_levels();
  return may_fork ? std::min(omp_get_max_threads(), cores) : 1;
}

void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t index, std::size_t thread)>& body) {
  if (std::min(count, threads) <= 1) {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
    return;
  }
  alignas(64) std::atomic<std::size_t> next = 0;
  alignas(64) std::mutex failure_lock;
  std::exception_ptr failure;
  std::size_t failed_index = count;
#pragma omp parallel num_threads(std::min(count, threads))
  for (std::size_t index = next++; index < count; index = next++) {
    try {
      body(index, omp_get_thread_num());
    } catch (...) {
      next = count;
      const std::scoped_lock lock(failure_lock);
      if (index < failed_index) {
        failed_index = index;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace skerry
