#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace skerry {

/// Throws InputError with the file's name and the system's reason.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file in one step: a failure or a crash leaves the old content whole. The file keeps
/// its permissions.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace skerry
