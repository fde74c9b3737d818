#pragma once

#include <chrono>

#include "skerry/methods/method.hpp"

namespace skerry {

/// Watches a fit: shows its progress on standard error, and asks it to stop at the time limit, on
/// Ctrl-C or on SIGTERM. A later Ctrl-C ends the program as usual.
class Watch {
 public:
  /// A limit of 0 is none.
  Watch(std::string title, double time_limit);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  /// As an Observer.
  bool operator()(const Progress& progress);
  /// Ends the line of progress.
  void finish();

 private:
  std::string title_;
  double time_limit_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double quiet_until_ = 0;
  bool on_terminal_;
  bool line_is_open_ = false;
};

}  // namespace skerry
