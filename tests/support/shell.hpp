#pragma once

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "skerry/base/files.hpp"
#include "support/support.hpp"

namespace skerry::testing {

struct Outcome {
  int code = 0;
  std::string out;
  std::string err;
};

/// Runs a shell command inside `folder`.
inline Outcome shell(const ScratchFolder& folder, std::string_view command) {
  const auto line = fmt::format("cd '{}' && ({}) >.out 2>.err", folder.path().string(), command);
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder.path() / ".out"),
          read_file(folder.path() / ".err")};
}

}  // namespace skerry::testing
