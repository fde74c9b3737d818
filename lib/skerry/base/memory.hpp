#pragma once

#include <string_view>

namespace skerry {

/// Throws InputError if `bytes` are more than the machine, the container or the process may use, so that a
/// hopeless job is refused instead of killed. `what` is the subject of the message.
void require_memory(double bytes, std::string_view what);

/// Returns freed blocks to the system. The allocator would keep small ones, such as a table's
/// columns, although they cannot serve a large request.
void release_free_memory();

}  // namespace skerry
