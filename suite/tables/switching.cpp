#include <fmt/format.h>

#include <algorithm>

#include "harness/table_data.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

Grid fit_and_size(const TableRows& rows) {
  Grid grid{{"dataset", "method", "inputs", "training RMSE", "test RMSE", "test rows misclassified",
             "by the 0.5 threshold"}};
  grid.caption = "The other measures of Wong et al., with their published run in brackets";
  for (const TableRow& row : rows) {
    const auto mean = [&](auto measure, int decimals) {
      return fmt::format("{:.{}f}", row.summary(measure).mean, decimals);
    };
    const auto beside = [](const std::string& ours, const std::string& published) {
      return fmt::format("{} ({})", ours, published);
    };
    grid.rows.push_back({row.dataset(), row.entry.name(),
                         beside(mean(&RunRecord::inputs, 1), row.quote("inputs", 0)),
                         beside(mean(&RunRecord::train_rmse, 3), row.quote("train_rmse", 3)),
                         beside(mean(&RunRecord::test_rmse, 3), row.quote("test_rmse", 3)),
                         beside(mean(&RunRecord::test_errors, 1), row.quote("test_errors", 0)),
                         mean(&RunRecord::test_threshold_errors, 1)});
  }
  return grid;
}

Grid inputs_kept(const TableRow& row) {
  Grid grid{{row.dataset() + " input", fmt::format("runs of {} that kept it", row.runs.size())}};
  grid.caption = "The inputs that the switches kept on " + row.dataset();
  const auto dataset = load_bundled(row.dataset());
  for (const Column& column : dataset->table.columns) {
    const std::size_t index = grid.rows.size();
    const auto kept = std::ranges::count_if(row.runs, [&](const RunRecord& run) {
      return std::ranges::binary_search(run.kept_columns, index);
    });
    grid.rows.push_back({column.name, fmt::to_string(kept)});
  }
  return grid;
}

Document details(const TableRows& rows) {
  Document document{
      {Paragraph{"The paper's other measures, with its published run in brackets. The "
                 "last column counts errors by its rule, which rounds each output."},
       fit_and_size(rows)}};
  for (const TableRow& row : rows) {
    if (row.entry.method == "ga-switch") document.add(inputs_kept(row));
  }
  return document;
}

}  // namespace

TableSpec table_switching() {
  TableSpec table{.name = "table-switching",
                  .title = "The GA without and with switches (Wong et al., Table 3)",
                  .introduction = "The paper made one run of each method, on one split.",
                  .details = details};
  for (const char* dataset : {"cancer", "thyroid"}) {
    table.entries.insert(table.entries.end(),
                         {{dataset, Splits::resampled, "backprop", "Backpropagation"},
                          {dataset, Splits::resampled, "ga", "GA"},
                          {dataset, Splits::resampled, "ga-switch", "GA with switches"}});
  }
  return table;
}

}  // namespace skerry
