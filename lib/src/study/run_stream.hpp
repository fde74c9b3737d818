#pragma once

#include <functional>
#include <istream>
#include <string>

#include "skerry/study/run_file.hpp"

namespace skerry {

/// Takes a run, and the line on which it stands.
using UseRun = std::function<void(RunRecord, std::size_t)>;

/// As parse_runs, but it holds one run at a time, and leaves out a last line with no line feed.
void stream_runs(std::istream& text, const std::string& source, const UseRun& use);

}  // namespace skerry
