// Fits a grid's columns to the text width. Lines are broken here, not by TeX, so that the height of
// each table is known too.

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>

#include "base/text.hpp"
#include "harness/latex.hpp"

namespace skerry {
namespace {

// Widths are in ems of \footnotesize, whose letters are as wide as those of an 8.5pt font.
constexpr double points_per_em = 8.5;
constexpr double text_width = 345 / points_per_em;
constexpr double gap = 6 / points_per_em;
constexpr double widest_keys = 0.55 * text_width;
constexpr double widest_unbroken = 13;
constexpr double narrowest_wrapped = 10;

struct Column {
  bool figures = false;
  Glyphs header;
  std::span<const Glyphs> cells;
  /// The least that reads well, until the part's spare width is shared out.
  double width = 0;
  /// At which no cell wraps.
  double full_width = 0;
};

using Columns = std::vector<Column>;

/// Gives numbers a true minus sign, and lets a line end only before a remark such as "(one run)".
Glyphs as_figure(Glyphs cell) {
  bool in_brackets = false;
  for (std::size_t at = 0; at + 1 < cell.size(); ++at) {
    const char32_t code = cell[at].code;
    const auto next = static_cast<unsigned char>(cell[at + 1].bytes[0]);
    if (code == '(' || code == ')') in_brackets = code == '(';
    if (code == ' ' && (in_brackets || (next != '(' && std::isalpha(next) == 0))) {
      cell[at].code = tied_space;
    }
    const bool starts_word = at == 0 || cell[at - 1].bytes == " " || cell[at - 1].bytes == "(";
    if (code == '-' && starts_word && std::isdigit(next) != 0) cell[at] = glyphs_of("−")[0];
  }
  return cell;
}

/// The column's cells are kept in `cells`.
Column measure(const Grid& grid, std::size_t index, std::vector<Glyphs>& cells) {
  // A header is repeated on every page, so it must leave room for rows.
  constexpr std::size_t longest_header = 150;
  Column column{grid.holds_figures(index),
                latex_glyphs(printable(grid.header[index], longest_header))};
  if (grid.header[index].ends_with(" %")) column.header.rbegin()[1].code = tied_space;
  const auto remark = std::ranges::find(column.header, U'(', &Glyph::code);
  for (Glyph& glyph : std::span(remark, column.header.end())) {
    if (glyph.code == ' ') glyph.code = tied_space;
  }
  column.width = widest_word(column.header);
  for (const auto& row : grid.rows) {
    const Glyphs cell = latex_glyphs(row[index]);
    cells.push_back(column.figures ? as_figure(cell) : cell);
    column.width = std::max(column.width, widest_word(cells.back()));
    column.full_width = std::max(column.full_width, width_of(cells.back()));
  }
  column.cells = cells;
  column.full_width = std::max(column.full_width, column.width);
  column.width =
      std::clamp(column.width, std::min(column.full_width, column.figures ? 0 : narrowest_wrapped),
                 widest_unbroken);
  return column;
}

double total_width(std::span<const Column> columns) {
  double total = -gap;
  for (const Column& column : columns) total += column.width + gap;
  return total;
}

/// The leading columns that name a row: those of text, and any more that tell the rows apart.
std::size_t count_keys(const Grid& grid) {
  const std::size_t most = std::min<std::size_t>(4, grid.header.size() - 1);
  std::size_t keys = std::min<std::size_t>(1, most);
  while (keys < std::min<std::size_t>(3, most) && !grid.holds_figures(keys)) ++keys;
  for (std::size_t count = keys; count <= most; ++count) {
    std::set<std::vector<std::string>> names;
    for (const auto& row : grid.rows) names.emplace(row.data(), row.data() + count);
    if (names.size() == grid.rows.size()) return count;
  }
  return keys;
}

/// Fills parts in turn. Each has the keys and at least one more column.
std::vector<Columns> split(const Columns& columns, std::size_t keys) {
  std::vector<Columns> parts;
  for (const Column& column : std::span(columns).subspan(keys)) {
    if (parts.empty() || total_width(parts.back()) + gap + column.width > text_width) {
      parts.emplace_back(columns.data(), columns.data() + keys);
    }
    parts.back().push_back(column);
  }
  return parts;
}

/// Widens the columns of figures, or of text. Those that lack least go first, so that fewest wrap.
void share_spare_width(Columns& columns, bool figures) {
  std::vector<Column*> waiting;
  for (Column& column : columns) {
    if (column.figures == figures) waiting.push_back(&column);
  }
  const auto lack = [](const Column* column) { return column->full_width - column->width; };
  std::ranges::stable_sort(waiting, std::greater(), lack);
  for (; !waiting.empty(); waiting.pop_back()) {
    const double spare = std::max(0.0, text_width - total_width(columns));
    const double wanted = lack(waiting.back());
    const double share = spare / static_cast<double>(waiting.size());
    waiting.back()->width += wanted <= spare ? wanted : share;
  }
}

/// The lines of a row, or of the header, whose cells stand on the rule below them.
TableLines lines_of(const Columns& columns, std::optional<std::size_t> row) {
  TableLines lines;
  for (std::size_t at = 0; at < columns.size(); ++at) {
    const Column& column = columns[at];
    auto pieces = break_lines(row ? column.cells[*row] : column.header, column.width);
    if (!row) std::ranges::reverse(pieces);
    lines.resize(std::max(lines.size(), pieces.size()), TableLine(columns.size()));
    for (std::size_t line = 0; line < pieces.size(); ++line)
      lines[line][at] = latex_of(pieces[line]);
  }
  if (!row) std::ranges::reverse(lines);
  return lines;
}

}  // namespace

std::vector<TablePart> fit_to_text_width(const Grid& grid) {
  if (grid.header.empty()) return {};
  std::vector<std::vector<Glyphs>> cells(grid.header.size());
  Columns columns;
  for (std::size_t at = 0; at < grid.header.size(); ++at)
    columns.push_back(measure(grid, at, cells[at]));
  const std::size_t keys = count_keys(grid);
  const auto key_columns = std::span(columns).first(keys);
  while (total_width(columns) > text_width && total_width(key_columns) > widest_keys) {
    std::ranges::max_element(key_columns, {}, &Column::width)->width -= 0.25;
  }

  std::vector<TablePart> parts;
  for (Columns& own : split(columns, keys)) {
    for (const bool figures : {false, true}) share_spare_width(own, figures);
    const double spare = (text_width - total_width(own)) / static_cast<double>(own.size());
    const double padding = std::clamp((gap + spare) * points_per_em / 2, 3.0, 6.0);
    TablePart part{.padding = static_cast<int>(padding), .header = lines_of(own, std::nullopt)};
    for (const Column& column : own) part.alignment += column.figures ? 'r' : 'l';
    for (std::size_t row = 0; row < grid.rows.size(); ++row) {
      const auto is_filled = [&](const Column& column) { return !column.cells[row].empty(); };
      if (parts.empty() || std::ranges::any_of(std::span(own).subspan(keys), is_filled)) {
        part.rows.push_back(lines_of(own, row));
      }
    }
    parts.push_back(std::move(part));
  }
  return parts;
}

}  // namespace skerry
