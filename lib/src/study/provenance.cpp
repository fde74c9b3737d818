#include "study/provenance.hpp"

#include <sys/utsname.h>

#include <fstream>

#include "kernel/simd.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry_build.hpp"

namespace skerry {
namespace {

std::string architecture() {
  utsname system{};
  uname(&system);
  return system.machine;
}

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return architecture();
}

}  // namespace

Provenance provenance() {
  return {.version = SKERRY_BUILD_VERSION,
          .commit = SKERRY_BUILD_COMMIT,
          .compiler = SKERRY_BUILD_COMPILER,
          .cpu = cpu_name(),
          .simd = selected_simd(),
          .threads = available_threads(),
          .ranks = running_ranks()};
}

std::string arithmetic() {
  const std::string simd = selected_simd();
  return simd.starts_with("avx") ? "avx2 or avx512" : architecture() + " " + simd;
}

}  // namespace skerry
