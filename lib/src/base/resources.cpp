#include "base/resources.hpp"
#include "skerry/base/error.hpp"

#include <sys/resource.h>
#include <unistd.h>
#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace skerry {
namespace {

namespace fs = std::filesystem;

/// The positive numbers at the start of a file. "max" and -1 both mean that there is no limit.
std::vector<double> numbers_in(const fs::path& path) {
  std::ifstream file(path);
  std::vector<double> numbers;
  for (double number = 0; file >> number && number > 0;) numbers.push_back(number);
  return numbers;
}

void tighten(CgroupLimits& limits, const fs::path& group) {
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    for (const double bytes : numbers_in(group / name))
      limits.bytes = std::min(limits.bytes, bytes);
  }
  // A quota is so many microseconds of processor time in each period.
  if (const auto quota = numbers_in(group / "cpu.max"); quota.size() == 2) {
    limits.cores = std::min(limits.cores, quota[0] / quota[1]);
  }
  for (const double quota : numbers_in(group / "cpu.cfs_quota_us")) {
    for (const double period : numbers_in(group / "cpu.cfs_period_us")) {
      limits.cores = std::min(limits.cores, quota / period);
    }
  }
}

}  // namespace

CgroupLimits read_cgroup_limits(const fs::path& root) {
  CgroupLimits limits;
  const fs::path mount = root / "sys/fs/cgroup";
  tighten(limits, mount);
  std::ifstream memberships(root / "proc/self/cgroup");
  // A line is "number:controllers:path". Version 2 has one line, with no controllers.
  for (std::string number, controllers, path; std::getline(memberships, number, ':') &&
                                              std::getline(memberships, controllers, ':') &&
                                              std::getline(memberships, path);) {
    const std::string list = ',' + controllers + ',';
    const auto has = [&](const char* name) { return list.find(name) != std::string::npos; };
    if (!has(",,") && !has(",cpu,") && !has(",memory,")) continue;
    // A container may see its own group at the top, so every level counts.
    fs::path group = mount / controllers;
    tighten(limits, group);
    for (const fs::path& level : fs::path(path).relative_path()) tighten(limits, group /= level);
  }
  return limits;
}

const CgroupLimits& cgroup_limits() {
  static const CgroupLimits limits = read_cgroup_limits("/");
  return limits;
}

void require_memory(double bytes, std::string_view what) {
  rlimit cap{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &cap);
  const double most = std::min({static_cast<double>(cap.rlim_cur), cgroup_limits().bytes,
                                static_cast<double>(sysconf(_SC_PHYS_PAGES)) * getpagesize()});
  if (bytes <= most) return;
  throw InputError("{} would need {:.2f} GB of memory, and there are {:.2f} GB", what, bytes / 1e9,
                   most / 1e9);
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace skerry
