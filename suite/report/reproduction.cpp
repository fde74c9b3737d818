#include "report/reproduction.hpp"

#include <algorithm>

#include "skerry/base/error.hpp"
#include "skerry/study/run_file.hpp"
#include "study/folder.hpp"
#include "tables/tables.hpp"

namespace skerry {

TableRows Reproduction::paper_rows() const {
  TableRows rows;
  for (const FilledTable& filled : paper_tables) {
    rows.insert(rows.end(), filled.rows.begin(), filled.rows.end());
  }
  return rows;
}

Reproduction read_reproduction(const std::filesystem::path& folder, std::uint64_t seed) {
  Reproduction result;
  std::optional<std::uint64_t> expected;
  if (seed != 0) expected = seed;
  const auto read = [&](const TableSpec& table) -> FilledTable {
    const std::filesystem::path path = folder / table.name / "runs.csv";
    if (!std::filesystem::exists(path)) return {table};
    const std::vector<RunRecord> runs = read_runs(path).runs;
    if (runs.empty()) return {table};
    const std::uint64_t used = runs.front().seed;
    // Claims pair the runs of different tables, which share their splits only under one seed.
    if (expected && used != *expected) {
      throw InputError("{}: its seed is {}, but {} {}", path.string(), used,
                       seed != 0 ? "--seed says" : "an earlier table has", *expected);
    }
    expected = result.seed = used;
    std::ranges::move(read_manifest(path.parent_path()).made_by,
                      std::back_inserter(result.made_by));
    return {table, fill_table(table, runs)};
  };
  for (const auto table : {table_cancer, table_cv, table_regularization, table_holdout,
                           table_switching, table_epnet}) {
    result.paper_tables.push_back(read(table()));
  }
  result.penalties = read(table_penalties());
  result.future = read(table_future());
  result.beyond = read(table_beyond());
  result.optimizers = read(table_optimizers());
  if (result.made_by.empty()) {
    throw InputError("{}: holds no table's runs, such as table-cv/runs.csv", folder.string());
  }
  return result;
}

}  // namespace skerry
