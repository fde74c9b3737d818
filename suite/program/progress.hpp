#pragma once

#include <string>

#include "skerry/study/study.hpp"

namespace skerry {

/// Shows a study's progress on standard error: one line that a terminal redraws, or in a log a
/// line now and then.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(std::string title);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  /// Ends an open line, so that an error message starts its own.
  ~ProgressDisplay();

  void show(const StudyProgress& progress);

 private:
  std::string title_;
  bool on_terminal_;
  bool line_is_open_ = false;
  /// The study's time before which nothing more is shown.
  double quiet_until_ = 0;
};

}  // namespace skerry
