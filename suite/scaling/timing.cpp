#include "scaling/timing.hpp"

#include <omp.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "base/stopwatch.hpp"

namespace skerry {
namespace {

/// OMP_PROC_BIND ties the main thread to one place, where all its children would otherwise crowd.
void move_to_place(std::size_t number) {
  if (omp_get_num_places() == 0) return;
  const auto place = static_cast<int>(number) % omp_get_num_places();
  std::vector<int> processors(omp_get_place_num_procs(place));
  omp_get_place_proc_ids(place, processors.data());
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int processor : processors) CPU_SET(processor, &set);
  sched_setaffinity(0, sizeof set, &set);
}

[[noreturn]] void work_as_child(std::size_t number, const std::function<void()>& work) {
  try {
    move_to_place(number);
    with_threads(1, work);
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

double seconds_of(const std::function<void()>& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void with_threads(std::size_t threads, const std::function<void()>& work) {
  const int before = omp_get_max_threads();
  omp_set_num_threads(static_cast<int>(threads));
  work();
  omp_set_num_threads(before);
}

void in_processes(std::size_t count, const std::function<void()>& work) {
  std::vector<pid_t> children;
  for (std::size_t number = 0; number < count; ++number) {
    if (children.emplace_back(fork()) == 0) work_as_child(number, work);
  }
  bool failed = false;
  for (const pid_t child : children) {
    int status = 0;
    failed |= child < 0 || waitpid(child, &status, 0) < 0 || status != 0;
  }
  if (failed) throw std::runtime_error("a benchmark process failed; is there memory for them all?");
}

}  // namespace skerry
