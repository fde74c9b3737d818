#include <fmt/format.h>

#include <algorithm>

#include "harness/comparison_document.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

struct Change {
  const char* what;
  const char* method;
  const char* off;
  const char* on;
};

constexpr Change changes[] = {
    {"A second hidden layer", "island-de", "hidden-layers=1", "hidden-layers=2"},
    {"Weight decay that adapts its strength", "island-de-wd", "adapt-mu=no", "adapt-mu=yes"},
    {"Weight elimination that adapts its strength", "island-de-we", "adapt-mu=no", "adapt-mu=yes"}};

Entry entry_of(const std::string& dataset, Splits splits, const char* method, const char* setting) {
  return {dataset, splits, method, "", {setting}, setting};
}

std::string outcome(const Change& change, std::span<const Comparison> pairs) {
  const std::string name = entry_of("", {}, change.method, change.on).name();
  std::size_t datasets = 0;
  std::size_t lower = 0;
  std::size_t higher = 0;
  for (const Comparison& pair : pairs) {
    if (pair.a != name) continue;
    ++datasets;
    if (pair.significant()) ++(pair.test.t() < 0 ? lower : higher);
  }
  return fmt::format("{} lowers the error significantly on {} of {} datasets, and raises it on {}.",
                     change.what, lower, datasets, higher);
}

/// Each change against the same method without it, which is the row before.
Document whether_they_help(const TableRows& rows) {
  // Only a difference is asked for, and only that test is corrected for the number of pairs.
  Comparisons comparisons{.metric = {.margin = 0}};
  for (std::size_t at = 1; at < rows.size(); ++at) {
    const Entry& before = rows[at - 1].entry;
    if (before.method != rows[at].entry.method || before.dataset != rows[at].entry.dataset)
      continue;
    comparisons.pairs.push_back(compare(rows[at].series(), rows[at - 1].series()));
  }
  adjust(comparisons.pairs);
  Bullets outcomes;
  for (const Change& change : changes) outcomes.items.push_back(outcome(change, comparisons.pairs));
  return Document{{outcomes}}.append(describe_pairs(comparisons));
}

}  // namespace

TableSpec table_future() {
  TableSpec table{.name = "table-future",
                  .title = "The future work that Zarth and Ludermir name",
                  .introduction =
                      "The paper ends by proposing more hidden layers, and a penalty whose "
                      "strength adapts. Each runs here beside the same method without it. With two "
                      "layers, hidden counts the neurons of both.",
                  .details = whether_they_help};
  for (const auto& [dataset, splits] : island_de_datasets(Splits::quarters)) {
    for (const Change& change : changes) {
      for (const char* setting : {change.off, change.on}) {
        table.entries.push_back(entry_of(dataset, splits, change.method, setting));
      }
    }
  }
  return table;
}

}  // namespace skerry
