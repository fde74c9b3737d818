#include "harness/comparison_document.hpp"
#include "skerry/study/scores.hpp"
#include "tables/tables.hpp"

namespace skerry {

TableSpec table_beyond() {
  TableSpec table{
      .name = "table-beyond",
      .title = "The memetic method against both papers' methods",
      .introduction =
          "All three run on the same splits. These datasets helped to shape the memetic method's "
          "defaults, so they are development data.",
      .details = [](const TableRows& rows) {
        return describe_pairs(compare_all(scores_of(all_runs(rows))));
      }};
  for (const char* dataset : {"cancer", "diabetes", "thyroid"}) {
    for (const char* method : {"memetic", "island-de", "ga-switch"}) {
      table.entries.push_back({dataset, Splits::tenfold, method});
    }
  }
  return table;
}

}  // namespace skerry
