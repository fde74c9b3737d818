#pragma once

#include <span>
#include <string>

#include "skerry/study/plan.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {

/// How to continue stored runs that `cells` would not make because they read, split or scale the
/// data in another way, as "; to continue it, give --split random". Otherwise empty.
std::string how_to_continue(std::span<const Cell> cells, std::span<const RunRecord> stored);

}  // namespace skerry
