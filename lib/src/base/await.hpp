#pragma once

#include <atomic>
#include <chrono>

namespace skerry {

/// Returns once `value` differs from `old`; whoever changes it must notify. It spins for as long as
/// a running thread may need, then sleeps, since the other thread is probably waiting for a core.
inline void await_change(const std::atomic<unsigned>& value, unsigned old) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + std::chrono::microseconds(100);
  while (value == old) {
    if (Clock::now() > deadline) value.wait(old);
  }
}

}  // namespace skerry
