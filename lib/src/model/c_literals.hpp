#pragma once

// Values as C99 spells them.

#include <string>
#include <string_view>
#include <vector>

namespace skerry {

using Items = std::vector<std::string>;

/// Throws InputError if the text is too long for C99.
std::string c_string(std::string_view text);
Items c_strings(const Items& texts);

/// With the fewest digits that give the same value back.
std::string c_float(double value);
std::string c_double(double value);

/// An array's initialiser. C has no empty arrays, so an empty list holds a zero.
std::string c_list(const Items& items, const std::string& indent = "");

}  // namespace skerry
