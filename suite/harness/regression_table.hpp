#pragma once

// What takes the place of a table's errors when its targets are numbers.

#include <span>

#include "harness/table.hpp"

namespace skerry {

inline constexpr const char* regression_legend =
    "Figures are means over runs, ± the standard deviation. RMSE and MAE are of the test rows, in "
    "the target's units. The baseline always answers the mean of the rows not tested. R² is 1 for "
    "exact answers, and 0 for the test rows' own mean.";

Grid regression_grid(const TableRows& rows);

/// As table_figures.
Grid regression_figures(const TableRows& rows, std::span<const Provenance> made_by);

}  // namespace skerry
