#pragma once

#include "support/shell.hpp"

namespace skerry::testing {

struct Programs {
  ScratchFolder folder;

  /// Runs one of our programs in the scratch folder, without PROBEN1's files.
  Outcome run(const std::string& command, const std::string& environment = "") const {
    return shell(folder, fmt::format("SKERRY_PROBEN1= OMP_NUM_THREADS=1 {} '{}'/{}", environment,
                                     SKERRY_PROGRAMS, command));
  }
  Outcome train(const std::string& command, const std::string& environment = "") const {
    return run(command + " --runs 2 --protocol holdout --set max-generations=20", environment);
  }
  std::string read(const std::string& name) const { return read_file(folder.path() / name); }
  bool has(const std::string& name) const { return std::filesystem::exists(folder.path() / name); }
};

}  // namespace skerry::testing
