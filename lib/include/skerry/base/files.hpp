#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace skerry {

/// Throws InputError with the file's name and the system's reason.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file in one step: a failure or a crash leaves the old content whole. The file keeps
/// its permissions.
void write_file(const std::filesystem::path& path, std::string_view content);

/// As write_file, for content too large to hold: `produce` hands it to `write` part by part.
using WritePart = std::function<void(std::string_view)>;
void write_file_in_parts(const std::filesystem::path& path,
                         const std::function<void(const WritePart& write)>& produce);

}  // namespace skerry
