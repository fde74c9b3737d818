#include "program/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "program/standard_error.hpp"

namespace skerry {
namespace {

std::string in_words(double seconds) {
  if (seconds < 10) return fmt::format("{:.1f} s", seconds);
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

ProgressDisplay::ProgressDisplay(std::string title)
    : title_(std::move(title)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressDisplay::~ProgressDisplay() {
  if (line_is_open_) write_to_stderr("\n");
}

void ProgressDisplay::show(const StudyProgress& progress) {
  const bool finished = progress.done == progress.total;
  if (!finished && progress.seconds < quiet_until_) return;
  // A log gets its first estimate after a second, and then lines further and further apart.
  quiet_until_ = progress.seconds + (on_terminal_ ? 0.1 : std::clamp(progress.seconds, 1.0, 600.0));

  std::string line = fmt::format("{}: {}/{} runs", title_, progress.done, progress.total);
  if (progress.found > 0) line += fmt::format(" ({} from earlier)", progress.found);
  if (finished) {
    line += " in " + in_words(progress.seconds);
  } else if (progress.seconds_left) {
    line += fmt::format(", about {} left", in_words(*progress.seconds_left));
  }
  line_is_open_ = on_terminal_ && !finished;
  print_to_stderr("{}{}{}", on_terminal_ ? "\r\033[K" : "", line, line_is_open_ ? "" : "\n");
}

}  // namespace skerry
