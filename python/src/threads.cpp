// GNU OpenMP keeps a pool for each thread that has led a parallel region. A forked process inherits
// the pool but not its threads, and then waits for them for ever. So parallel work is led by a new
// thread, which has inherited no pool and whose own pool ends with it.

#include "threads.hpp"

#include <omp.h>
#include <pybind11/pybind11.h>

#include <atomic>
#include <chrono>
#include <future>

namespace py = pybind11;

namespace skerry::python {
namespace {

constexpr std::chrono::milliseconds between_signal_checks(50);

/// Other libraries share OpenMP's count, so it is put back.
class ThreadCount {
 public:
  explicit ThreadCount(std::size_t threads) { omp_set_num_threads(static_cast<int>(threads)); }
  ThreadCount(const ThreadCount&) = delete;
  ThreadCount& operator=(const ThreadCount&) = delete;
  ~ThreadCount() { omp_set_num_threads(before_); }

 private:
  int before_ = omp_get_max_threads();
};

std::future<void> start(std::size_t threads, std::function<void()> work) {
  return std::async(std::launch::async, [threads, work = std::move(work)] {
    const ThreadCount count(threads);
    work();
  });
}

/// Python runs signal handlers on no other.
bool on_main_thread() {
  const py::object thread = py::module_::import("threading").attr("main_thread")();
  return thread.attr("ident").cast<unsigned long>() == PyThread_get_thread_ident();
}

}  // namespace

void run(std::size_t threads, const std::function<void()>& work) {
  const py::gil_scoped_release unlocked;
  if (threads > 1) return start(threads, work).get();
  const ThreadCount count(1);
  work();
}

void run_until_interrupted(std::size_t threads, const std::function<void(const Observer&)>& work) {
  std::atomic<bool> interrupted = false;
  const Observer observer = [&](const Progress&) { return !interrupted; };
  if (!on_main_thread()) return run(threads, [&] { work(observer); });

  // Any of a method's threads may call the observer, so this one does nothing but watch.
  std::future<void> done = start(threads, [&] { work(observer); });
  {
    const py::gil_scoped_release unlocked;
    while (done.wait_for(between_signal_checks) == std::future_status::timeout) {
      if (interrupted) continue;
      const py::gil_scoped_acquire locked;
      interrupted = PyErr_CheckSignals() != 0;
    }
  }
  if (interrupted) throw py::error_already_set();
  done.get();
}

}  // namespace skerry::python
