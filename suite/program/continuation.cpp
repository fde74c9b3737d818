#include "program/continuation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/text.hpp"
#include "program/program.hpp"
#include "skerry/methods/preparation.hpp"

namespace skerry {
namespace {

/// The flag that gives the data that hash, or empty if none is found.
std::string flag_for_data(const NamedDataset& data, const std::string& hash) {
  const Table& table = data.table;
  if (!table.groups.empty() && hash.find('-') == std::string::npos) return "--split random";
  // Each column tried costs a pass over the table.
  constexpr std::size_t most_cells_hashed = 1'000'000'000;
  const std::size_t columns = table.columns.size();
  for (std::size_t at = 0; at < columns && at * columns * table.rows() < most_cells_hashed; ++at) {
    if (hash_of(table, data.split, at) == hash)
      return "--ignore " + shell_word(table.columns[at].name);
  }
  return "";
}

}  // namespace

std::string how_to_continue(std::span<const Cell> cells, std::span<const RunRecord> stored) {
  std::set<std::string> flags;
  std::set<std::pair<std::string, std::string>> hashes_tried;
  bool unexplained = false;
  std::map<std::pair<std::string, std::string>, const Cell*> first_cells;
  for (const Cell& cell : cells)
    first_cells.try_emplace({cell.dataset->name, cell.method.name}, &cell);
  for (const RunRecord& run : stored) {
    const auto found = first_cells.find({run.dataset, run.method});
    if (found == first_cells.end()) continue;
    const Cell* cell = found->second;
    if (run.task != cell->dataset->table.task()) {
      flags.insert(fmt::format("--task {}", task_names.at(static_cast<std::size_t>(run.task))));
      continue;
    }
    for (const std::string& setting : split_settings(run.settings)) {
      if (setting != plain_scaling(cell->settings) ||
          !cell->settings.text("scaling").starts_with("robust"))
        continue;
      flags.insert(fmt::format("--set {}:{}", run.method, setting));
    }
    if (cell->protocol.kind == Protocol::Kind::fixed && run.protocol != "fixed") {
      flags.insert("--protocol " + run.protocol);
      continue;
    }
    if (run.data_hash == cell->dataset->hash ||
        !hashes_tried.emplace(run.dataset, run.data_hash).second)
      continue;
    const std::string flag = flag_for_data(*cell->dataset, run.data_hash);
    unexplained = unexplained || flag.empty();
    if (!flag.empty()) flags.insert(flag);
  }
  std::string advice =
      flags.empty() ? "" : fmt::format("; to continue it, give {}", fmt::join(flags, " "));
  if (!unexplained) return advice;
  return advice +
         "; if the file is unchanged, read it as the study did, with --ignore for each column that "
         "it left out, and --missing NA if NA was no category";
}

}  // namespace skerry
