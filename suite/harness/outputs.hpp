#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "program/studies.hpp"

// Checks on what a program will write, made before any work is spent. Each throws InputError.
namespace skerry {

/// However the two are spelt, and whether or not the file exists yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// `output` must be writable, and none of `others`. An empty `output` passes.
void check_output(const std::string& output, const std::vector<std::string>& others);

/// Neither the study's own files nor `reports`, which are names in its folder, may be one of
/// `others`, or replace a file in a folder that is not a study's.
void check_study_outputs(const StudyOptions& study, std::vector<std::string> reports,
                         const std::vector<std::string>& others);

}  // namespace skerry
