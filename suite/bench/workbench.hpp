#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "skerry/data/table.hpp"

namespace skerry {

/// A temporary folder in which to run the programs as a user would.
class Workbench {
 public:
  Workbench();
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench();

  std::string path(const std::string& name) const { return folder_ / name; }

  /// Writes a numeric table as CSV, and returns its path.
  std::string write(const Table& table) const;

  /// Runs a program from the PATH, without a shell. Throws with its messages if it fails.
  void run(std::vector<std::string> command) const;
  /// Runs one of the programs that lie beside this one, on the threads and SIMD target in force.
  void run_ours(std::vector<std::string> command) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace skerry
