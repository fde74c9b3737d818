#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skerry {

/// The SIMD targets that this build has and this CPU runs, best first. The last is `portable`.
const std::vector<std::string>& simd_targets();

/// Chooses the target for the whole process: `auto` or one of simd_targets(). Call it while
/// nothing trains.
void select_simd(std::string_view name);

std::string selected_simd();

}  // namespace skerry
