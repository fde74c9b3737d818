#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

namespace skerry {

/// Writes to standard error. If that is closed, full or a broken pipe, the text is lost and the
/// work goes on.
void write_to_stderr(std::string_view text);

template <class... Args>
void print_to_stderr(fmt::format_string<Args...> format, Args&&... args) {
  write_to_stderr(fmt::format(format, std::forward<Args>(args)...));
}

/// Occupies any standard stream that is closed. Otherwise the next file opened would take its
/// place, and messages would be written into that file.
void reserve_standard_streams();

}  // namespace skerry
