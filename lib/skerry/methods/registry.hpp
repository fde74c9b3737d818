#pragma once

#include <string_view>
#include <vector>

#include "skerry/methods/method.hpp"

namespace skerry {

const std::vector<Method>& methods();

/// Throws InputError, listing the methods, for an unknown name.
const Method& find_method(std::string_view name);

}  // namespace skerry
