#pragma once

#include <string>

#include "base/stopwatch.hpp"
#include "skerry/train/method.hpp"

namespace skerry {

/// Watches a fit: shows its progress on standard error, and asks it to stop at the time limit, on
/// Ctrl-C, SIGTERM or SIGHUP. A later Ctrl-C ends the program as usual.
class Watch {
 public:
  /// A limit of 0 is none.
  Watch(std::string title, double time_limit);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  /// As an Observer.
  bool operator()(const Progress& progress);
  /// The signal that asked the fit to stop, or 0.
  int signal() const;
  /// Ends the line of progress.
  void finish();

 private:
  std::string title_;
  double time_limit_;
  Stopwatch stopwatch_;
  double quiet_until_ = 0;
  bool on_terminal_;
  bool line_is_open_ = false;
};

/// Ends the program as the signal would have, so that a shell script around it stops too.
void end_by_signal(int signal);

}  // namespace skerry
