#pragma once

// A report names the builds that made its runs, which need not be the build that prints it.

#include <span>
#include <string>
#include <vector>

#include "harness/document.hpp"
#include "program/studies.hpp"
#include "study/provenance.hpp"

namespace skerry {

/// The builds that trained the runs of a study that has just ended.
std::vector<Provenance> makers_of(const StudyOptions& study);

/// A sentence for each build and machine.
Bullets describe_makers(std::span<const Provenance> made_by, std::uint64_t seed);

/// Each commit once, parted by spaces.
std::string commits_of(std::span<const Provenance> made_by);

/// The line that stands under a picture.
std::string picture_note(std::span<const Provenance> made_by);

}  // namespace skerry
