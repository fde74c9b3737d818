#include "skerry/base/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "skerry/base/error.hpp"
#include "skerry/base/cgroup.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace skerry {

void require_memory(double bytes, std::string_view what) {
  rlimit cap{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &cap);
  const double most =
      std::min({static_cast<double>(cap.rlim_cur), cgroup_limits().bytes,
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
