#pragma once

#include <string>
#include <string_view>

#include "skerry/study/run_file.hpp"

namespace skerry {

inline constexpr const char* models_folder_name = "models";

/// `DATASET_METHOD_HASH`, which the models of a cell share. The names are cut down to what is safe
/// in any file system and shell, so it is the hash of the whole cell that makes this unique.
std::string model_prefix(const RunRecord& run);

/// `PREFIX_rREPEAT_fFOLD.json`.
std::string model_name(const RunRecord& run);

/// Whether a study could have given a file that name.
bool is_model_name(std::string_view name);

}  // namespace skerry
