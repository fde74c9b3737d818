#include <algorithm>

#include "tables/tables.hpp"

namespace skerry {

TableSpec table_cv() {
  TableSpec table{.name = "table-cv",
                  .title = "Island DE on diabetes and thyroid (Zarth and Ludermir, Table II)",
                  .introduction =
                      "The paper only quotes its rival, Ludermir et al. 2006. Here it also runs, "
                      "as our reading of it from second-hand descriptions (docs/rivals.md), whose "
                      "weights are its live connections."};
  for (const char* dataset : {"diabetes", "thyroid"}) {
    table.entries.push_back({dataset, Splits::tenfold, "island-de", "DE"});
    std::ranges::move(ludermir_entries(dataset, Splits::tenfold),
                      std::back_inserter(table.entries));
  }
  return table;
}

}  // namespace skerry
