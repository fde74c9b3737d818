#pragma once

#include <filesystem>

#include "skerry/data/splits.hpp"
#include "skerry/data/table.hpp"

namespace skerry {

struct Proben1File {
  Table table;
  Split split;
};

/// Reads a PROBEN1 `.dt` classification file. Inputs are named x1, x2, ... and classes 1, 2, ...
Proben1File read_proben1(const std::filesystem::path& path);

}  // namespace skerry
