#include "skerry/base/parallel.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <utility>

#include "base/await.hpp"
#include "base/number.hpp"
#include "base/resources.hpp"
#include "skerry/base/aligned.hpp"

namespace skerry {
namespace {

struct Loop {
  std::size_t count;
  std::size_t threads;
  const std::function<void(std::size_t, std::size_t)>& body;
  alignas(cache_line) std::atomic<std::size_t> next = 0;
  alignas(cache_line) std::mutex failure_lock;
  std::exception_ptr failure;
  std::size_t failed_index = count;

  void take_part(std::size_t thread) {
    if (thread >= threads) return;
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        body(index, thread);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(failure_lock);
        if (index < failed_index) {
          failed_index = index;
          failure = std::current_exception();
        }
      }
    }
  }
};

struct Team {
  std::size_t size;
  /// Rises whenever `loop` or `dismissed` has news.
  alignas(cache_line) std::atomic<unsigned> calls = 0;
  std::atomic<Loop*> loop = nullptr;
  std::atomic<bool> dismissed = false;
  alignas(cache_line) std::atomic<unsigned> helping = 0;

  void call() {
    ++calls;
    calls.notify_all();
  }

  void lead(Loop& work) {
    loop = &work;
    call();
    work.take_part(0);
    loop = nullptr;
    for (unsigned left = helping; left > 0; left = helping) await_change(helping, left);
  }

  void stand_by(std::size_t thread) {
    for (unsigned seen = calls; !dismissed; await_change(calls, seen), seen = calls) {
      // Signing in first means that the leader cannot end the loop while this thread is in it.
      ++helping;
      if (Loop* const work = loop) work->take_part(thread);
      if (--helping == 0) helping.notify_one();
    }
  }
};

/// The team that this thread leads, while it is between loops.
thread_local Team* led_team = nullptr;

}  // namespace

std::size_t usable_cores() {
  const char* const given = std::getenv("SKERRY_CORES");
  if (const auto cores = parse_number<std::size_t>(given != nullptr ? given : ""); cores > 0U) {
    return *cores;
  }
  // OpenMP counts the cores of the calling thread, so its answer must not be kept for another.
  return static_cast<std::size_t>(
      std::min<double>(omp_get_num_procs(), std::ceil(cgroup_limits().cores)));
}

std::size_t available_threads() {
  if (led_team != nullptr) return led_team->size;
  const bool may_fork = omp_get_active_level() < omp_get_max_active_levels();
  const std::size_t wanted = std::min(omp_get_max_threads(), omp_get_thread_limit());
  return may_fork && wanted > 1 ? std::min(wanted, usable_cores()) : 1;
}

void parallel_for(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t index, std::size_t thread)>& body) {
  threads = std::min(count, threads);
  if (threads <= 1) {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
    return;
  }
  Loop loop{count, threads, body};
  with_team(threads, [&loop] {
    Team* const team = std::exchange(led_team, nullptr);
    team->lead(loop);
    led_team = team;
  });
  if (loop.failure) std::rethrow_exception(loop.failure);
}

void with_team(std::size_t threads, const std::function<void()>& body) {
  if (threads <= 1 || led_team != nullptr) return body();
  Team team{threads};
  std::exception_ptr failure;
#pragma omp parallel num_threads(threads)
  if (omp_get_thread_num() > 0) {
    team.stand_by(omp_get_thread_num());
  } else {
    led_team = &team;
    try {
      body();
    } catch (...) {
      failure = std::current_exception();
    }
    led_team = nullptr;
    team.dismissed = true;
    team.call();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace skerry
