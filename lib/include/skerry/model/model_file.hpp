#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "skerry/model/model.hpp"

namespace skerry {

/// Versioned JSON, as docs/cli.md describes it. It holds no time, so one seed gives one file.
std::string model_json(const Model& model);

/// Throws InputError, naming `file_name`, if the text is damaged or from a newer format.
Model parse_model(std::string_view text, std::string_view file_name);

/// Replaces the file in one step.
void save_model(const Model& model, const std::filesystem::path& path);
Model load_model(const std::filesystem::path& path);

}  // namespace skerry
