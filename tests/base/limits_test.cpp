#include <omp.h>
#include <sched.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <thread>

#include "base/resources.hpp"
#include "skerry/base/parallel.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

CgroupLimits limits_of(const std::vector<std::pair<std::string, std::string>>& files) {
  const testing::ScratchFolder root;
  for (const auto& [name, content] : files) {
    std::filesystem::create_directories((root.path() / name).parent_path());
    root.write(name, content);
  }
  return read_cgroup_limits(root.path());
}

BOOST_AUTO_TEST_CASE(the_tightest_limit_of_a_cgroup_and_its_parents_counts) {
  const CgroupLimits limits = limits_of({{"proc/self/cgroup", "0::/pods/a:b\n"},
                                         {"sys/fs/cgroup/pods/cpu.max", "150000 100000\n"},
                                         {"sys/fs/cgroup/pods/memory.max", "max\n"},
                                         {"sys/fs/cgroup/pods/a:b/cpu.max", "max 100000\n"},
                                         {"sys/fs/cgroup/pods/a:b/memory.max", "5000\n"},
                                         {"sys/fs/cgroup/other/memory.max", "1\n"}});
  BOOST_TEST((limits.cores == 1.5 && limits.bytes == 5000));
  BOOST_TEST(std::isinf(limits_of({}).cores));
}

BOOST_AUTO_TEST_CASE(a_version_1_container_sees_its_own_cgroup_at_the_top) {
  const CgroupLimits limits =
      limits_of({{"proc/self/cgroup", "4:memory:/docker/1\n3:cpu,cpuacct:/docker/1\n"},
                 {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n"},
                 {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000\n"},
                 {"sys/fs/cgroup/cpu,cpuacct/docker/cpu.cfs_quota_us", "-1\n"},
                 {"sys/fs/cgroup/cpu,cpuacct/docker/cpu.cfs_period_us", "50000\n"},
                 {"sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n"}});
  BOOST_TEST((limits.cores == 4 && limits.bytes == 7000));
}

BOOST_AUTO_TEST_CASE(a_thread_that_is_pinned_to_one_core_does_not_limit_the_others) {
  const double cores = std::min<double>(omp_get_num_procs(), std::ceil(cgroup_limits().cores));
  std::jthread([] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    usable_cores();
  }).join();
  BOOST_TEST(usable_cores() == cores);
}

}  // namespace
}  // namespace skerry
