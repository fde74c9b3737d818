#include <fmt/format.h>

#include <cmath>

#include "skerry/stats/comparison.hpp"
#include "tables/tables.hpp"

namespace skerry {
namespace {

Document check_baselines(const TableRows& rows) {
  std::size_t checked = 0;
  Bullets misses;
  for (const TableRow& row : rows) {
    if (row.entry.method != "rprop" || row.on_stand_in() || !row.published) continue;
    ++checked;
    const double gap = row.summary(&RunRecord::error_percent).mean - row.published->mean;
    if (std::abs(gap) <= default_margin) continue;
    misses.items.push_back(fmt::format("{} on {} is {:.2f} points {} the published figure.",
                                       row.entry.name(), row.dataset(), std::abs(gap),
                                       gap > 0 ? "above" : "below"));
  }
  if (checked == 0) return {};
  return {{Paragraph{fmt::format(
               "The mean of rprop is within {} point of the published baseline in {} of {} cells.",
               default_margin, checked - misses.items.size(), checked)},
           misses}};
}

}  // namespace

TableSpec table_cancer() {
  TableSpec table{
      .name = "table-cancer",
      .title = "Island DE on PROBEN1's cancer splits (Zarth and Ludermir, Table I)",
      .introduction =
          "The paper's own column, DE Multimodal, takes the variant with the lowest test error in "
          "each row, so both variants run here. PROBEN1's three baselines run again as rprop, and "
          "MGNN as our reading of it from second-hand descriptions (docs/rivals.md), whose weights "
          "are its live connections.",
      .details = check_baselines};
  for (const auto& [dataset, layers] : {std::pair{"cancer1", "layers=4+2"},
                                        {"cancer2", "layers=8+4"},
                                        {"cancer3", "layers=16+8"}}) {
    table.entries.insert(
        table.entries.end(),
        {{dataset, Splits::proben1, "island-de", "DE"},
         {dataset, Splits::proben1, "island-de-wd", "DE:WD"},
         {dataset, Splits::proben1, "rprop", "L-BP", {"layers=none"}, "L-BP"},
         {dataset, Splits::proben1, "rprop", "P-BP", {layers, "shortcuts=yes"}, "P-BP"},
         {dataset, Splits::proben1, "rprop", "N-BP", {layers, "shortcuts=no"}, "N-BP"},
         {.dataset = dataset, .splits = Splits::proben1, .method = "mgnn", .reading_of = "MGNN"},
         {.dataset = dataset, .published = "MGNN"},
         {.dataset = dataset, .published = "DE Multimodal"}});
  }
  return table;
}

}  // namespace skerry
