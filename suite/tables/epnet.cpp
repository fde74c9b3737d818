#include "harness/comparison_document.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

double training_percent(const RunRecord& run) {
  return 100 * static_cast<double>(run.train_errors) / static_cast<double>(run.train_rows);
}

Document training_errors(const TableRows& rows) {
  Grid grid{{"dataset", "method", "training error %", "published training error %"}};
  for (const TableRow& row : rows) {
    grid.rows.push_back({row.dataset(), row.entry.name(),
                         mean_and_deviation(row.summary(training_percent)),
                         row.quote("train_error", 2)});
  }
  return {{grid}};
}

}  // namespace

TableSpec table_epnet() {
  return {.name = "table-epnet",
          .title = "The switching GA against EPNet (Wong et al., Table 4)",
          .introduction =
              "EPNet is only quoted. The paper prints the same test error for it under both "
              "datasets, so one is likely a slip. Its own cancer figure, printed as 0.00694, "
              "stands here as the 5 rows of 72 that its Table 3 gives.",
          .entries = {{"cancer", Splits::resampled, "ga-switch", "GA with switches"},
                      {.dataset = "cancer", .published = "EPNet"},
                      {"thyroid", Splits::resampled, "ga-switch", "GA with switches"},
                      {.dataset = "thyroid", .published = "EPNet"}},
          .details = training_errors};
}

}  // namespace skerry
