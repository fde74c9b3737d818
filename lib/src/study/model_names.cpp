#include "study/model_names.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include "base/hash.hpp"
#include "study/run.hpp"

namespace skerry {
namespace {

std::string safe_part(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string part;
  for (const char letter : text.substr(0, longest)) {
    const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                       (letter >= '0' && letter <= '9') || letter == '_';
    // A leading hyphen would read as a flag.
    if (plain || !(part.empty() || part.ends_with('-'))) part += plain ? letter : '-';
  }
  return part;
}

}  // namespace

std::string model_prefix(const RunRecord& run) {
  return fmt::format("{}_{}_{:016x}", safe_part(run.dataset), safe_part(run.method),
                     Hash().add(cell_key(run)).value());
}

std::string model_name(const RunRecord& run) {
  return fmt::format("{}_r{}_f{}.json", model_prefix(run), run.repeat, run.fold);
}

bool is_model_name(std::string_view name) {
  std::string pattern = "*_*_";
  for (int digit = 0; digit < 16; ++digit) pattern += "[0-9a-f]";
  pattern += "_r[0-9]*_f*[0-9].json";
  return fnmatch(pattern.c_str(), std::string(name).c_str(), 0) == 0;
}

}  // namespace skerry
