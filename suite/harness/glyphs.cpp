#include "harness/glyphs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "base/text.hpp"

namespace skerry {
namespace {

/// In hundredths of an em, from the space to the tilde.
constexpr std::array ascii_widths = {
    33, 28, 50, 83, 50, 83, 78, 28,  39, 39, 50, 78, 28, 33, 28, 50, 50, 50, 50, 50, 50, 50, 50, 50,
    50, 50, 28, 28, 78, 78, 78, 47,  78, 75, 71, 72, 76, 68, 65, 78, 75, 36, 51, 78, 63, 92, 75, 78,
    68, 78, 74, 56, 72, 75, 75, 103, 75, 75, 61, 28, 50, 28, 50, 40, 50, 50, 56, 44, 56, 44, 31, 50,
    56, 28, 31, 53, 28, 83, 56, 50,  56, 53, 39, 39, 39, 56, 53, 72, 53, 53, 44, 50, 28, 50, 50};

double width_of_code(char32_t code) {
  constexpr char32_t first_east_asian = 0x2E80;
  if (code >= ' ' && code <= '~') return ascii_widths.at(code - ' ') / 100.0;
  if (code == tied_space) return width_of_code(' ');
  if (code == U'±' || code == U'−' || code == U'×') return 0.78;
  return code < first_east_asian ? 0.65 : 1;
}

/// Where the first line ends, given that only `fitting` glyphs fit on it.
std::size_t line_end(std::span<const Glyph> glyphs, std::size_t fitting) {
  for (std::size_t end = fitting; end > 0; --end) {
    if (glyphs[end].code == ' ') return end;
  }
  for (std::size_t end = fitting; end > fitting / 2; --end) {
    if (std::u32string_view(U"-_/,;=]").find(glyphs[end - 1].code) != std::u32string_view::npos) {
      return end;
    }
  }
  return fitting;
}

}  // namespace

Glyphs glyphs_of(std::string_view text) {
  const std::string valid = composed(printable(text, SIZE_MAX));
  Glyphs glyphs;
  for (std::size_t at = 0; at < valid.size(); at += glyphs.back().bytes.size()) {
    const auto lead = static_cast<unsigned char>(valid[at]);
    const int ones = std::countl_one(lead);
    const std::string bytes = valid.substr(at, std::max(ones, 1));
    char32_t code = lead & (0x7FU >> ones);
    for (const char byte : bytes.substr(1)) code = code << 6U | (byte & 0x3FU);
    glyphs.push_back({code, bytes, width_of_code(code)});
  }
  return glyphs;
}

std::string text_of(std::span<const Glyph> glyphs) {
  std::string text;
  for (const Glyph& glyph : glyphs) text += glyph.bytes;
  return text;
}

double width_of(std::span<const Glyph> glyphs) {
  double width = 0;
  for (const Glyph& glyph : glyphs) width += glyph.width;
  return width;
}

double widest_word(const Glyphs& glyphs) {
  double widest = 0;
  double word = 0;
  for (const Glyph& glyph : glyphs) {
    word = glyph.code == ' ' ? 0 : word + glyph.width;
    widest = std::max(widest, word);
  }
  return widest;
}

std::vector<Glyphs> break_lines(const Glyphs& glyphs, double width) {
  constexpr double rounding = 1e-6;
  std::vector<Glyphs> lines;
  std::span<const Glyph> rest = glyphs;
  do {
    std::size_t end = 0;
    for (double used = 0; end < rest.size(); ++end) {
      used += rest[end].width;
      if (end > 0 && used > width + rounding) break;
    }
    if (end < rest.size()) end = line_end(rest, end);
    const auto line = rest.first(end);
    lines.emplace_back(line.begin(), line.end());
    while (end < rest.size() && rest[end].code == ' ') ++end;
    rest = rest.subspan(end);
  } while (!rest.empty());
  return lines;
}

}  // namespace skerry
