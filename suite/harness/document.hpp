#pragma once

// One model for all that a program reports. Every string is plain text, and each format escapes it.

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace skerry {

struct Heading {
  std::string text;
  std::size_t level = 1;
};

struct Paragraph {
  std::string text;
};

struct Bullets {
  std::vector<std::string> items;
};

/// A table. Columns of figures align to the right by themselves.
struct Grid {
  std::vector<std::string> header;
  /// Each as long as the header.
  std::vector<std::vector<std::string>> rows;
  /// Only LaTeX shows it, since there a table floats away from its text. If it is empty, the
  /// latest heading serves.
  std::string caption;

  bool holds_figures(std::size_t column) const;
  void drop_empty_columns();
};

struct Figure {
  /// Relative to the document.
  std::string file;
  std::string caption;
};

using Block = std::variant<Heading, Paragraph, Bullets, Grid, Figure>;

struct Document {
  std::vector<Block> blocks;
  /// It goes into LaTeX's labels, so that those of two documents differ. If it is empty, a hash
  /// of the content serves.
  std::string name;

  Document& add(Block block);
  Document& append(const Document& other);
};

/// Appends `item` unless it is there.
void add_once(std::vector<std::string>& items, const std::string& item);

enum class Format {
  text,
  markdown,
  latex,  ///< a fragment to \input, which needs booktabs and graphicx
  csv,    ///< the grids alone
};

/// Throws InputError for any name but those of Format.
Format parse_format(std::string_view name);

std::string render(const Document& document, Format format);

/// Keeps `text` from being read as markup or, in CSV, as a spreadsheet's formula.
std::string escape(std::string_view text, Format format);

/// `text` with a space for each line break or other control character.
std::string on_one_line(std::string_view text);

}  // namespace skerry
