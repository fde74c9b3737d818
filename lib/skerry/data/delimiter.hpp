#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skerry {

/// Removes a first line such as `sep=;`, which Excel reads as the delimiter, and returns its
/// character. Returns 0 if there is no such line.
char take_declared_delimiter(std::string& text);

/// The delimiter that cuts the most of the first rows of `text` alike: a comma, semicolon, tab, bar
/// or space, or `aligned_columns`. A NUL must follow the text. If the first line is one of
/// `whole_cells`, its spaces and bars are part of the cell.
char find_delimiter(std::string_view text, std::span<const std::string> whole_cells);

}  // namespace skerry
