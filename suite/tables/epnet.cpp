#include "harness/comparison_document.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

double training_percent(const RunRecord& run) {
  return 100 * static_cast<double>(run.train_errors) / static_cast<double>(run.train_rows);
}

Document training_errors(const TableRows& rows) {
  Grid grid{{"dataset", "method", "training error %", "published training error %"}};
  grid.caption = "The training errors of the switching GA and of EPNet";
  for (const TableRow& row : rows) {
    grid.rows.push_back({row.dataset(), row.entry.label(),
                         mean_and_deviation(row.summary(training_percent)),
                         row.quote("train_error", 2)});
  }
  return {{grid}};
}

}  // namespace

TableSpec table_epnet() {
  // Thyroid needs more neurons, and its many rows need fewer epochs.
  const std::vector<std::string> wider_and_briefer = {
      "first-hidden-min=6", "first-hidden-max=15", "max-hidden=30", "stages=3",
      "first-epochs=40",    "later-epochs=40",     "moves=10",      "min-gain=0.1"};
  const auto epnet = [](const char* dataset, Splits splits,
                        std::vector<std::string> settings = {}) {
    return Entry{dataset, splits, "epnet", "", std::move(settings), "", "EPNet"};
  };
  return {.name = "table-epnet",
          .title = "The switching GA against EPNet (Wong et al., Table 4)",
          .introduction =
              "The paper only quotes EPNet. Here it also runs, as our reading of it from "
              "second-hand descriptions (docs/epnet.md), whose weights are its live connections. "
              "The published EPNet most likely tested on the last 175 rows of cancer, which are "
              "easy; cancer-in-order is that split, which we could not confirm. "
              "The paper prints the same test error for EPNet under both "
              "datasets, so one is likely a slip. Its own cancer figure, printed as 0.00694, "
              "stands here as the 5 rows of 72 that its Table 3 gives.",
          .entries = {{"cancer", Splits::resampled, "ga-switch", "GA with switches"},
                      epnet("cancer", Splits::resampled),
                      {"cancer", Splits::in_order, "ga-switch"},
                      epnet("cancer", Splits::in_order),
                      {.dataset = "cancer", .published = "EPNet"},
                      {"thyroid", Splits::resampled, "ga-switch", "GA with switches"},
                      epnet("thyroid", Splits::resampled, wider_and_briefer),
                      {.dataset = "thyroid", .published = "EPNet"}},
          .details = training_errors};
}

}  // namespace skerry
