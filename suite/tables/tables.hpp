#pragma once

#include "harness/plot.hpp"
#include "harness/table.hpp"

namespace skerry {

TableSpec table_cancer();
TableSpec table_cv();
TableSpec table_regularization();
TableSpec table_holdout();
TableSpec table_penalties();
TableSpec table_future();
TableSpec table_switching();
TableSpec table_epnet();
TableSpec table_beyond();
TableSpec table_optimizers();

/// The rows of table_penalties as error against mu, for each dataset and penalty.
std::vector<Panel> penalty_panels(const TableRows& rows);

/// The island-DE paper's datasets, with `resampling` for the two that have no split of their own.
inline std::vector<std::pair<std::string, Splits>> island_de_datasets(Splits resampling) {
  return {{"cancer1", Splits::proben1},
          {"cancer2", Splits::proben1},
          {"cancer3", Splits::proben1},
          {"diabetes", resampling},
          {"thyroid", resampling}};
}

/// Its three variants, each beside its published figure.
inline std::vector<Entry> island_de_entries(const std::string& dataset, Splits splits) {
  return {{dataset, splits, "island-de", "DE"},
          {dataset, splits, "island-de-wd", "DE:WD"},
          {dataset, splits, "island-de-we", "DE:WE"}};
}

/// The method that the paper's Table II compares with: our reading of it, and the published figure.
inline std::vector<Entry> ludermir_entries(const std::string& dataset, Splits splits) {
  const std::string name = "Ludermir et al. 2006";
  return {{.dataset = dataset, .splits = splits, .method = "tabu-annealing", .reading_of = name},
          {.dataset = dataset, .published = name}};
}

}  // namespace skerry
