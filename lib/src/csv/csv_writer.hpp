#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skerry {

enum class Formulas {
  keep,
  /// Text that a spreadsheet would run, such as =1+1, gets a leading apostrophe. Numbers never do.
  escape,
};

/// `text` as one cell of a comma-separated file, quoted only if it has to be.
std::string csv_cell(std::string_view text, Formulas formulas = Formulas::keep);

/// The cells with commas between them, and a line feed.
std::string csv_row(std::span<const std::string> cells, Formulas formulas = Formulas::keep);

}  // namespace skerry
