#pragma once

// What a user should know about a table before trusting a model of it. None of this steers
// training, so it may look at every row.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "skerry/data/table.hpp"

namespace skerry {

/// A note for each column with extreme cells. `lines` has each row's line in its file.
std::vector<std::string> name_extreme_cells(const Table& table, std::span<const std::size_t> lines);

/// A warning if a regression has extreme targets, or one such as -999 among positive ones.
std::optional<std::string> name_extreme_targets(const Table& table,
                                                std::span<const std::size_t> lines);

/// The columns that each predict the target almost without error.
std::vector<std::string> find_giveaways(const Table& table);

}  // namespace skerry
