#pragma once

#include <deque>
#include <string_view>

#include "skerry/train/method.hpp"

namespace skerry {

/// Skerry's own methods, and then those that were registered.
const std::deque<Method>& methods();

/// Makes a method known to `find_method`, and so to the commands of `run_cli`. Call it before any
/// thread trains. Throws InputError if its name is taken.
void register_method(Method method);

/// Throws InputError, listing the methods, for an unknown name.
const Method& find_method(std::string_view name);

}  // namespace skerry
