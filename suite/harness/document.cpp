#include "harness/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "harness/latex.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr std::size_t text_width = 100;

/// Counts the code points of UTF-8.
std::size_t width(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string wrap(const std::string& text, std::string_view indent) {
  std::istringstream words(text);
  std::string lines;
  std::size_t used = indent.size();
  for (std::string word; words >> word; used += width(word) + 1) {
    if (!lines.empty() && used + width(word) > text_width) {
      lines += fmt::format("\n{}", indent);
      used = indent.size();
    } else if (!lines.empty()) {
      lines += ' ';
    }
    lines += word;
  }
  return lines;
}

std::string render_block(const Heading& heading, Format format) {
  const std::string text = escape(heading.text, format);
  if (format == Format::markdown) return fmt::format("{:#>{}} {}\n", "", heading.level, text);
  return fmt::format("{}\n{}\n", text, std::string(width(text), heading.level > 1 ? '-' : '='));
}

std::string render_block(const Paragraph& paragraph, Format format) {
  const std::string text = escape(paragraph.text, format);
  return (format == Format::text ? wrap(text, "") : text) + '\n';
}

std::string render_block(const Bullets& bullets, Format format) {
  std::string list;
  for (const std::string& item : bullets.items) {
    const std::string text = escape(item, format);
    list += "- " + (format == Format::text ? wrap(text, "  ") : text) + '\n';
  }
  return list;
}

std::string render_block(const Figure& figure, Format format) {
  const std::string caption = escape(figure.caption, format);
  const std::string file = escape(figure.file, format);
  if (format == Format::markdown) return fmt::format("![{}]({})\n", caption, file);
  return fmt::format("{}: {}\n", caption, file);
}

std::string render_block(const Grid& grid, Format format) {
  std::vector<std::vector<std::string>> rows = {grid.header};
  rows.insert(rows.end(), grid.rows.begin(), grid.rows.end());
  std::vector<std::string> rule;
  for (std::size_t column = 0; column < grid.header.size(); ++column) {
    const bool right = grid.holds_figures(column);
    std::size_t widest = 0;
    for (auto& row : rows) {
      row[column] = escape(row[column], format);
      widest = std::max(widest, width(row[column]));
    }
    if (format != Format::text) {
      rule.emplace_back(right ? "---:" : "---");
      continue;
    }
    rule.emplace_back(widest, '-');
    for (auto& row : rows) {
      std::string& cell = row[column];
      cell.insert(right ? 0 : cell.size(), widest - width(cell), ' ');
    }
  }
  if (format == Format::text || format == Format::markdown) rows.insert(rows.begin() + 1, rule);

  std::string lines;
  for (const auto& row : rows) {
    if (format == Format::markdown) {
      lines += fmt::format("| {} |", fmt::join(row, " | "));
    } else if (format == Format::csv) {
      lines += fmt::format("{}", fmt::join(row, ","));
    } else {
      lines += fmt::format("{}", fmt::join(row, "  "));
      lines.erase(lines.find_last_not_of(' ') + 1);
    }
    lines += '\n';
  }
  return lines;
}

}  // namespace

bool Grid::holds_figures(std::size_t column) const {
  return std::ranges::all_of(rows, [&](const std::vector<std::string>& row) {
    const std::string& cell = row.at(column);
    const std::size_t start = cell.find_first_not_of("+-< ");
    return start == std::string::npos || std::isdigit(static_cast<unsigned char>(cell[start])) != 0;
  });
}

void Grid::drop_empty_columns() {
  for (auto column = std::ssize(header) - 1; column >= 0; --column) {
    if (std::ranges::any_of(rows, [&](const auto& row) { return !row[column].empty(); })) continue;
    header.erase(header.begin() + column);
    for (auto& row : rows) row.erase(row.begin() + column);
  }
}

Document& Document::add(Block block) {
  blocks.push_back(std::move(block));
  return *this;
}

Document& Document::append(const Document& other) {
  blocks.insert(blocks.end(), other.blocks.begin(), other.blocks.end());
  return *this;
}

void add_once(std::vector<std::string>& items, const std::string& item) {
  if (std::ranges::count(items, item) == 0) items.push_back(item);
}

Format parse_format(std::string_view name) {
  if (name == "text") return Format::text;
  if (name == "markdown") return Format::markdown;
  if (name == "latex") return Format::latex;
  if (name == "csv") return Format::csv;
  throw InputError("unknown format '{}'; the formats are text, markdown, latex, csv", name);
}

std::string render(const Document& document, Format format) {
  if (format == Format::latex) return render_latex(document);
  std::string result;
  for (const Block& block : document.blocks) {
    if (format == Format::csv && !std::holds_alternative<Grid>(block)) continue;
    const std::string part =
        std::visit([&](const auto& content) { return render_block(content, format); }, block);
    if (!result.empty() && !part.empty()) result += '\n';
    result += part;
  }
  return result;
}

}  // namespace skerry
