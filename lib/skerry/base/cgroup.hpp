#pragma once

#include <filesystem>
#include <limits>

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

}  // namespace skerry
