#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "harness/attainment.hpp"

namespace skerry {

inline constexpr std::array<const char*, Targets().size()> target_names = {"easy", "middle",
                                                                           "hard"};

struct TracedDataset {
  std::string name;
  /// By the method's place in TracedStudy::methods. A method without traces here is absent.
  std::map<std::size_t, std::vector<CostTrace>> runs;
  Targets targets{};
};

struct TracedStudy {
  std::vector<std::string> methods;
  std::vector<TracedDataset> datasets;
};

/// For each dataset, each method's median cost and its quartiles against evaluations.
void write_cost_curves(const std::filesystem::path& file, const TracedStudy& study,
                       const std::string& note);

/// The share of runs that have reached a target, against evaluations. A few datasets get a panel
/// for each target; more get one panel each, after one that pools them.
void write_target_curves(const std::filesystem::path& file, const TracedStudy& study,
                         const std::string& note);

}  // namespace skerry
