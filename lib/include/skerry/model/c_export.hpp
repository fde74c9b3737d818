#pragma once

#include <string>
#include <string_view>

#include "skerry/model/model.hpp"

namespace skerry {

/// One C99 header that needs no heap and no library, and gives the same bits as Predictor. Every
/// identifier starts with `name`; throws InputError if that is no C identifier.
std::string export_c(const Model& model, std::string_view name);

}  // namespace skerry
