#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/data_flags.hpp"
#include "cli/method_flags.hpp"

namespace skerry {

struct ScalingFlags {
  std::vector<std::string> data;
  std::string counts;
  std::uint64_t repeats = 7;
  std::vector<std::string> methods;
  /// Empty unless the user gave it.
  std::string runs;
  TableFlags table;
  MethodFlags training;

  /// DATA comes first.
  std::vector<Flag> flags();
  /// Throws InputError for no repeats, or for a flag about the data without any data.
  void check();
  /// In rising order, each once.
  std::vector<std::size_t> thread_counts() const;
  std::size_t study_runs() const;

 private:
  std::vector<Flag> flags_about_data();
};

}  // namespace skerry
