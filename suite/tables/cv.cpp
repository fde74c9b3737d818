#include "tables/tables.hpp"

namespace skerry {

TableSpec table_cv() {
  return {.name = "table-cv",
          .title = "Island DE on diabetes and thyroid (Zarth and Ludermir, Table II)",
          .introduction = "The paper's rival, Ludermir et al. 2006, is only quoted.",
          .entries = {{"diabetes", Splits::tenfold, "island-de", "DE"},
                      {.dataset = "diabetes", .published = "Ludermir et al. 2006"},
                      {"thyroid", Splits::tenfold, "island-de", "DE"},
                      {.dataset = "thyroid", .published = "Ludermir et al. 2006"}}};
}

}  // namespace skerry
