#pragma once

// Text as characters of known width, so that tables and plots can be laid out before they are
// drawn.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skerry {

struct Glyph {
  char32_t code = 0;
  /// In UTF-8.
  std::string bytes;
  /// In ems of Computer Modern; an estimate outside ASCII.
  double width = 0;
};

using Glyphs = std::vector<Glyph>;

/// A space at which no line ends.
inline constexpr char32_t tied_space = 0xA0;

/// A control character becomes a space, and a broken byte a question mark.
Glyphs glyphs_of(std::string_view text);

std::string text_of(std::span<const Glyph> glyphs);

double width_of(std::span<const Glyph> glyphs);

double widest_word(const Glyphs& glyphs);

/// At least one line, each of at most `width` ems. A word that is wider than that is broken, after
/// punctuation if it has any.
std::vector<Glyphs> break_lines(const Glyphs& glyphs, double width);

}  // namespace skerry
