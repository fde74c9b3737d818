#pragma once

#include <filesystem>
#include <limits>
#include <string_view>

namespace skerry {

/// What a container or a batch job allows this process. Infinity stands for no limit.
struct CgroupLimits {
  double cores = std::numeric_limits<double>::infinity();
  double bytes = std::numeric_limits<double>::infinity();
};

/// The tightest limits of the process's control groups and their parents, under version 1 or 2.
/// `root` is the folder that holds proc/ and sys/.
CgroupLimits read_cgroup_limits(const std::filesystem::path& root);

/// The limits of this process, read once.
const CgroupLimits& cgroup_limits();

/// Throws InputError if `bytes` are more than the machine, the container or the process may use, so
/// that a hopeless job is refused instead of killed. `what` is the subject of the message.
void require_memory(double bytes, std::string_view what);

/// Returns freed blocks to the system. The allocator would keep small ones, such as a table's
/// columns, although they cannot serve a large request.
void release_free_memory();

}  // namespace skerry
