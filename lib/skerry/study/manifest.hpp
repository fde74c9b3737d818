#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "skerry/study/provenance.hpp"
#include "skerry/study/study.hpp"

namespace skerry {

/// What a folder's study.json says produced its runs. Throws InputError if the file is missing,
/// damaged or of a newer format, or if its runs were made with other arithmetic than ours.
std::vector<Provenance> read_manifest(const std::filesystem::path& folder);

/// Writes study.json to the study's folder.
void write_manifest(const Study& study, const std::vector<Provenance>& made_by);

}  // namespace skerry
