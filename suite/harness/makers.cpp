#include "harness/makers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "study/folder.hpp"

namespace skerry {

std::vector<Provenance> makers_of(const StudyOptions& study) {
  if (!study.out.empty()) return read_manifest(study.out).made_by;
  std::vector<Provenance> made_by = {provenance()};
  for (const std::string& folder : study.reuse) {
    std::ranges::move(read_manifest(folder).made_by, std::back_inserter(made_by));
  }
  return made_by;
}

Bullets describe_makers(std::span<const Provenance> made_by, std::uint64_t seed) {
  Bullets list;
  for (const Provenance& maker : made_by) {
    add_once(list.items, fmt::format("Skerry {}, commit {}; compiler {}; CPU {}; SIMD target {}; "
                                     "threads {}; ranks {}; seed {}.",
                                     maker.version, maker.commit, maker.compiler, maker.cpu,
                                     maker.simd, maker.threads, maker.ranks, seed));
  }
  return list;
}

std::string commits_of(std::span<const Provenance> made_by) {
  std::vector<std::string> commits;
  for (const Provenance& maker : made_by) add_once(commits, maker.commit);
  return fmt::format("{}", fmt::join(commits, " "));
}

std::string picture_note(std::span<const Provenance> made_by) {
  return "Runs made by Skerry, commit " + commits_of(made_by);
}

}  // namespace skerry
