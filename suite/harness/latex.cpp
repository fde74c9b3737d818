// A document as a LaTeX fragment, with each grid as one or more floating tables.

#include "harness/latex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace skerry {
namespace {

// In points. The text of a page is 550 high, of which a table's rules and skips take some.
constexpr double page_height = 500;
constexpr double caption_line_height = 12;
constexpr double line_height = 9.5;
constexpr double row_gap = 2;
/// In ems: what a line holds at least, if the words are very long.
constexpr double caption_width = 17;
/// LaTeX fails once about 50 floats wait for a page.
constexpr std::size_t most_waiting = 16;

// The \resizebox acts only on a narrower page or with a wider font.
constexpr std::string_view table_form =
    R"(\begin{{table}}[!htbp]
\centering
\caption{{{caption}}}
\label{{{label}}}
\smallskip\footnotesize\setlength{{\tabcolsep}}{{{padding}pt}}
\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
\begin{{tabular}}{{@{{}}{alignment}@{{}}}}
\toprule
{header}\midrule
{body}\bottomrule
\end{{tabular}}}}
\end{{table}}
)";

std::string line_text(const TableLine& line) {
  return fmt::format("{} \\\\\n", fmt::join(line, " & "));
}

/// The body of each table that `part` needs. Only a row that is higher than a page is divided.
std::vector<std::string> paginate(const TablePart& part, double height) {
  const bool wraps = std::ranges::any_of(part.rows, [](const auto& row) { return row.size() > 1; });
  std::vector<std::string> pages(1);
  double used = 0;
  const auto make_room = [&](std::size_t lines) {
    if (used == 0 || used + static_cast<double>(lines) * line_height <= height) return;
    pages.emplace_back();
    used = 0;
  };
  for (const TableLines& row : part.rows) {
    make_room(row.size());
    if (wraps && used > 0) {
      pages.back() += fmt::format("\\addlinespace[{}pt]\n", row_gap);
      used += row_gap;
    }
    for (const TableLine& line : row) {
      if (&line != row.data()) make_room(1);
      pages.back() += line_text(line);
      used += line_height;
    }
  }
  return pages;
}

/// `waiting` counts the tables since the last \clearpage.
std::string tables(const Grid& grid, const std::string& title, const std::string& label,
                   std::size_t& waiting) {
  constexpr std::size_t longest_caption = 600;
  const std::string caption = printable(title, longest_caption);
  const std::size_t caption_lines = break_lines(latex_glyphs(caption), caption_width).size();
  struct Table {
    const TablePart* part;
    std::string header;
    std::string body;
  };
  std::vector<Table> all;
  const std::vector<TablePart> parts = fit_to_text_width(grid);
  for (const TablePart& part : parts) {
    std::string header;
    for (const TableLine& line : part.header) header += line_text(line);
    const double height = page_height - static_cast<double>(caption_lines) * caption_line_height -
                          static_cast<double>(part.header.size()) * line_height;
    for (const std::string& body : paginate(part, height)) all.push_back({&part, header, body});
  }
  std::string latex;
  for (std::size_t at = 0; at < all.size(); ++at) {
    const std::string text =
        (caption_lines > 1 ? "\\protect\\raggedright " : "") + latex_prose(caption) +
        (all.size() > 1 ? fmt::format(" (part~{}~of~{})", at + 1, all.size()) : "");
    latex += fmt::format(table_form, fmt::arg("caption", text),
                         fmt::arg("label", at == 0 ? label : fmt::format("{}:{}", label, at + 1)),
                         fmt::arg("padding", all[at].part->padding),
                         fmt::arg("alignment", all[at].part->alignment),
                         fmt::arg("header", all[at].header), fmt::arg("body", all[at].body));
    // Without the second case, the text after a long grid would come pages before its end.
    if (++waiting == most_waiting || (at + 1 == all.size() && all.size() > parts.size())) {
      latex += "\\clearpage\n";
      waiting = 0;
    }
  }
  return latex;
}

/// Different names stay different, since any byte but a letter, digit or hyphen is spelt in hex.
std::string label_stem(const Document& document) {
  if (document.name.empty()) {
    return fmt::format("{:08x}", Hash().add(render(document, Format::markdown)).value() >> 32U);
  }
  std::string stem;
  for (const unsigned char byte : document.name) {
    stem += std::isalnum(byte) != 0 || byte == '-' ? fmt::format("{:c}", static_cast<char>(byte))
                                                   : fmt::format(".{:02x}", byte);
  }
  return stem;
}

/// Names and settings cannot be hyphenated, so justified lines would stick out.
std::string paragraph(std::string_view text) {
  return fmt::format("{{\\raggedright {}\\par}}\\smallskip\n", latex_prose(text));
}

std::string list(const Bullets& bullets) {
  std::string items;
  for (const std::string& item : bullets.items) items += "\\item " + latex_prose(item) + '\n';
  return items.empty() ? "" : "\\begin{itemize}\\raggedright\n" + items + "\\end{itemize}\n";
}

}  // namespace

std::string render_latex(const Document& document) {
  const std::string stem = label_stem(document);
  std::string title = "Results";
  std::size_t grids = 0;
  std::size_t waiting = 0;
  std::string latex = "% This needs \\usepackage{booktabs,graphicx}.\n";
  for (const Block& block : document.blocks) {
    latex += '\n';
    if (const auto* heading = std::get_if<Heading>(&block)) {
      title = heading->text;
      latex += fmt::format("\\{}section*{{\\raggedright {}}}\n", heading->level > 1 ? "sub" : "",
                           latex_prose(title));
    } else if (const auto* grid = std::get_if<Grid>(&block)) {
      latex += tables(*grid, grid->caption.empty() ? title : grid->caption,
                      fmt::format("tab:{}:{}", stem, ++grids), waiting);
    } else if (const auto* bullets = std::get_if<Bullets>(&block)) {
      latex += list(*bullets);
    } else if (const auto* figure = std::get_if<Figure>(&block)) {
      latex += paragraph(figure->caption + ": " + figure->file);
    } else {
      latex += paragraph(std::get<Paragraph>(block).text);
    }
  }
  return latex;
}

}  // namespace skerry
