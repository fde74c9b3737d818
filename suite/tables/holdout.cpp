#include <algorithm>

#include "tables/tables.hpp"

namespace skerry {

TableSpec table_holdout() {
  TableSpec table{
      .name = "table-holdout",
      .title = "Diabetes and thyroid on 50/25/25 splits (Zarth and Ludermir, Tables II and III)",
      .introduction =
          "The paper names both cross-validation and these splits. These are the likelier: on "
          "folds of 77 rows, chance alone gives diabetes a deviation of 4.9 points, twice the "
          "published one."};
  for (const char* dataset : {"diabetes", "thyroid"}) {
    for (const auto& entries : {island_de_entries(dataset, Splits::quarters),
                                ludermir_entries(dataset, Splits::quarters)}) {
      std::ranges::copy(entries, std::back_inserter(table.entries));
    }
  }
  return table;
}

}  // namespace skerry
