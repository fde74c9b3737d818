#pragma once

// The parts of render(..., Format::latex). Everything is sized for the page of a default `article`.

#include <string>
#include <string_view>
#include <vector>

#include "harness/document.hpp"
#include "harness/glyphs.hpp"

namespace skerry {

/// `text` in characters that pdflatex has. Any other is spelt by its code, as in [U+4E2D].
Glyphs latex_glyphs(std::string_view text);

std::string latex_of(std::span<const Glyph> glyphs);

/// As `escape`, but a line may also end inside a very long word.
std::string latex_prose(std::string_view text);

/// A cell of LaTeX for each column.
using TableLine = std::vector<std::string>;
using TableLines = std::vector<TableLine>;

/// Some columns of a grid that fit the text width. A row takes as many lines as its longest cell.
struct TablePart {
  /// `l` or `r` for each column.
  std::string alignment;
  /// The \tabcolsep, in points.
  int padding = 0;
  TableLines header;
  std::vector<TableLines> rows;
};

/// Lays `grid` out for \footnotesize. If one part cannot hold all columns,
/// each repeats those that name the row.
std::vector<TablePart> fit_to_text_width(const Grid& grid);

std::string render_latex(const Document& document);

}  // namespace skerry
