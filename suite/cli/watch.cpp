#include "cli/watch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <ctime>
#include <utility>

#include "program/standard_error.hpp"

namespace skerry {
namespace {

std::atomic<std::time_t> signalled_at = 0;
std::atomic<int> caught_signal = 0;

void on_signal(int signal) {
  caught_signal = signal;
  std::time_t first = 0;
  const std::time_t now = std::time(nullptr);
  // Tools such as timeout send one signal twice, so only a clearly later one counts as a second.
  if (signalled_at.compare_exchange_strong(first, now) || now - first < 2) return;
  end_by_signal(signal);
}

}  // namespace

void end_by_signal(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

Watch::Watch(std::string title, double time_limit)
    : title_(std::move(title)), time_limit_(time_limit), on_terminal_(isatty(STDERR_FILENO) != 0) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_signal);
  // Under nohup a hang-up must stay ignored.
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

Watch::~Watch() {
  finish();
}

bool Watch::operator()(const Progress& progress) {
  const double seconds = stopwatch_.seconds();
  if (seconds >= quiet_until_) {
    quiet_until_ = seconds + (on_terminal_ ? 0.1 : std::clamp(seconds, 1.0, 600.0));
    const std::string cost =
        std::isfinite(progress.cost) ? fmt::format(" cost {:.4g},", progress.cost) : "";
    print_to_stderr("{}{}: step {},{} {:.1f} s{}", on_terminal_ ? "\r\033[K" : "", title_,
                    progress.step, cost, seconds, on_terminal_ ? "" : "\n");
    line_is_open_ = on_terminal_;
  }
  return signalled_at == 0 && (time_limit_ == 0 || seconds < time_limit_);
}

int Watch::signal() const {
  return caught_signal;
}

void Watch::finish() {
  if (std::exchange(line_is_open_, false)) write_to_stderr("\r\033[K");
}

}  // namespace skerry
