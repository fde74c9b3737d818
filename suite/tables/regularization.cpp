#include <algorithm>

#include "tables/tables.hpp"

namespace skerry {

TableSpec table_regularization() {
  TableSpec table{.name = "table-regularization",
                  .title = "Weight decay and weight elimination (Zarth and Ludermir, Table III)",
                  .introduction =
                      "The paper gives no strengths for its penalties. Ours barely act; "
                      "table-penalties tries stronger ones."};
  for (const auto& [dataset, splits] : island_de_datasets(Splits::tenfold)) {
    std::ranges::move(island_de_entries(dataset, splits), std::back_inserter(table.entries));
  }
  return table;
}

}  // namespace skerry
