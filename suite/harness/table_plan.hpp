#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "harness/table.hpp"
#include "program/program.hpp"
#include "skerry/study/plan.hpp"

namespace skerry {

struct PlanOptions {
  std::uint64_t runs = 30;
  std::uint64_t repeats = 3;
  std::string protocol = "cv";
  /// The folder of PROBEN1's files. If empty, stand-ins replace them.
  std::string proben1;
  std::vector<std::string> assignments;
};

/// `--proben1`, which defaults to SKERRY_PROBEN1.
Flag proben1_flag(std::string& folder);
std::vector<Flag> plan_flags(PlanOptions& options);

/// A cell for each entry. It reads and checks all that they need, and throws InputError.
std::vector<Cell> plan_cells(std::span<const Entry> entries, const PlanOptions& options,
                             std::span<const std::string> defaults = {});

}  // namespace skerry
