#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "harness/plot.hpp"
#include "harness/table.hpp"

namespace skerry {

/// The report's plots. Each function draws one into the folder, and returns it with its
/// explanation, or nothing if there are no runs for it.
struct Pictures {
  std::filesystem::path folder;
  /// It stands under each picture.
  std::string note;

  Document agreement(const TableRows& rows) const;
  Document spread(const TableRows& rows) const;
  Document islands(const TableRows& rows) const;
  Document penalties(const TableRows& rows) const;
  Document size(std::span<const RunRecord> runs) const;

 private:
  Document draw(const Figure& figure, const std::vector<Panel>& panels, std::size_t columns,
                const std::string& explanation) const;
};

}  // namespace skerry
