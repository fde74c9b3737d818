#include "cli/watch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <ctime>
#include <utility>

namespace skerry {
namespace {

std::atomic<std::time_t> signalled_at = 0;

void on_signal(int signal) {
  std::time_t first = 0;
  const std::time_t now = std::time(nullptr);
  // Tools such as timeout send one signal twice, so only a clearly later one counts as a second.
  if (signalled_at.compare_exchange_strong(first, now) || now - first < 2) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Watch::Watch(std::string title, double time_limit)
    : title_(std::move(title)), time_limit_(time_limit), on_terminal_(isatty(STDERR_FILENO) != 0) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_signal);
}

Watch::~Watch() {
  finish();
}

bool Watch::operator()(const Progress& progress) {
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  if (seconds >= quiet_until_) {
    quiet_until_ = seconds + (on_terminal_ ? 0.1 : std::clamp(seconds, 1.0, 600.0));
    const std::string cost =
        std::isfinite(progress.cost) ? fmt::format(" cost {:.4g},", progress.cost) : "";
    fmt::print(stderr, "{}{}: step {},{} {:.1f} s{}", on_terminal_ ? "\r\033[K" : "", title_,
               progress.step, cost, seconds, on_terminal_ ? "" : "\n");
    line_is_open_ = on_terminal_;
  }
  return signalled_at == 0 && (time_limit_ == 0 || seconds < time_limit_);
}

void Watch::finish() {
  if (std::exchange(line_is_open_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace skerry
