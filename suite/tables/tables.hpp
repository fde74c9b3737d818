#pragma once

#include "harness/table.hpp"

namespace skerry {

TableSpec table_cancer();
TableSpec table_cv();
TableSpec table_regularization();
TableSpec table_switching();
TableSpec table_epnet();
TableSpec table_beyond();

}  // namespace skerry
