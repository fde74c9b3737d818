#pragma once

#include <omp.h>

#include <cstdlib>
#include <string>

namespace skerry::testing {

/// Makes the library use that many threads while it lives, even on a machine with fewer cores.
class ThreadCount {
 public:
  explicit ThreadCount(int threads) {
    omp_set_num_threads(threads);
    setenv("SKERRY_CORES", std::to_string(threads).c_str(), 1);
  }
  ThreadCount(const ThreadCount&) = delete;
  ThreadCount& operator=(const ThreadCount&) = delete;
  ~ThreadCount() {
    omp_set_num_threads(before_);
    unsetenv("SKERRY_CORES");
  }

 private:
  int before_ = omp_get_max_threads();
};

}  // namespace skerry::testing
