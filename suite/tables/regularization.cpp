#include "tables/tables.hpp"

namespace skerry {

TableSpec table_regularization() {
  TableSpec table{.name = "table-regularization",
                  .title = "Weight decay and weight elimination (Zarth and Ludermir, Table III)",
                  .introduction =
                      "The paper gives no strengths for its penalties. The defaults were chosen by "
                      "validation cost on these datasets (results/penalties.md), and are the "
                      "weakest of that grid, so they do little."};
  for (const auto& [dataset, splits] : {std::pair{"cancer1", Splits::proben1},
                                        {"cancer2", Splits::proben1},
                                        {"cancer3", Splits::proben1},
                                        {"diabetes", Splits::tenfold},
                                        {"thyroid", Splits::tenfold}}) {
    table.entries.insert(table.entries.end(), {{dataset, splits, "island-de", "DE"},
                                               {dataset, splits, "island-de-wd", "DE:WD"},
                                               {dataset, splits, "island-de-we", "DE:WE"}});
  }
  return table;
}

}  // namespace skerry
