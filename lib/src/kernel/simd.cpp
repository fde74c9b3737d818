#include "kernel/simd.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cctype>

#include "skerry/base/error.hpp"

namespace skerry {
namespace {

const std::vector<std::int64_t>& usable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

std::string name_of(std::int64_t target) {
  if (target == HWY_AVX3) return "avx512";
  if (target == usable_targets().back()) return "portable";
  std::string name = hwy::TargetName(target);
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  return name;
}

std::size_t selected = 0;

}  // namespace

const std::vector<std::string>& simd_targets() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all(usable_targets().size());
    std::ranges::transform(usable_targets(), all.begin(), name_of);
    return all;
  }();
  return names;
}

void select_simd(std::string_view name) {
  const auto& names = simd_targets();
  const auto found = name == "auto" ? names.begin() : std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError("SIMD target '{}' does not run here; choose from auto, {}", name,
                     fmt::join(names, ", "));
  }
  selected = found - names.begin();
  hwy::GetChosenTarget().Update(usable_targets()[selected]);
}

std::string selected_simd() {
  return simd_targets()[selected];
}

}  // namespace skerry
