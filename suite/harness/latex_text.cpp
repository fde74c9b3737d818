// Plain text as LaTeX that pdflatex accepts with no package.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>

#include "harness/latex.hpp"

namespace skerry {
namespace {

const std::map<char32_t, std::string>& commands() {
  // clang-format off
  static const std::map<char32_t, std::string> table = {
      {'\\', "\\textbackslash{}"}, {'{', "\\{"}, {'}', "\\}"}, {'$', "\\$"}, {'&', "\\&"},
      {'#', "\\#"}, {'%', "\\%"}, {'_', "\\_"}, {'^', "\\textasciicircum{}"},
      {'~', "\\textasciitilde{}"}, {'<', "\\textless{}"}, {'>', "\\textgreater{}"},
      {'|', "\\textbar{}"},
      // These would turn into curly quotation marks.
      {'`', "\\textasciigrave{}"}, {'"', "\\texttt{\\char34}"},
      // After the \\ that ends a row, these two would be read as its options.
      {'[', "{[}"}, {'*', "{*}"},
      {U'±', "$\\pm$"}, {U'×', "$\\times$"}, {U'−', "$-$"}, {U'≤', "$\\leq$"}, {U'≥', "$\\geq$"},
      {U'≈', "$\\approx$"}, {U'≠', "$\\neq$"}, {U'∞', "$\\infty$"}, {U'→', "$\\to$"},
      {U'α', "$\\alpha$"}, {U'β', "$\\beta$"}, {U'γ', "$\\gamma$"}, {U'δ', "$\\delta$"},
      {U'ε', "$\\varepsilon$"}, {U'ζ', "$\\zeta$"}, {U'η', "$\\eta$"}, {U'θ', "$\\theta$"},
      {U'ι', "$\\iota$"}, {U'κ', "$\\kappa$"}, {U'λ', "$\\lambda$"}, {U'μ', "$\\mu$"},
      {U'ν', "$\\nu$"}, {U'ξ', "$\\xi$"}, {U'ο', "$o$"}, {U'π', "$\\pi$"}, {U'ρ', "$\\rho$"},
      {U'ς', "$\\varsigma$"}, {U'σ', "$\\sigma$"}, {U'τ', "$\\tau$"}, {U'υ', "$\\upsilon$"},
      {U'φ', "$\\varphi$"}, {U'χ', "$\\chi$"}, {U'ψ', "$\\psi$"}, {U'ω', "$\\omega$"},
      {U'Γ', "$\\Gamma$"}, {U'Δ', "$\\Delta$"}, {U'Θ', "$\\Theta$"}, {U'Λ', "$\\Lambda$"},
      {U'Ξ', "$\\Xi$"}, {U'Π', "$\\Pi$"}, {U'Σ', "$\\Sigma$"}, {U'Υ', "$\\Upsilon$"},
      {U'Φ', "$\\Phi$"}, {U'Ψ', "$\\Psi$"}, {U'Ω', "$\\Omega$"}};
  // clang-format on
  return table;
}

bool is_among(std::u32string_view codes, char32_t code) {
  return codes.find(code) != std::u32string_view::npos;
}

/// The default font encoding lacks these, but LaTeX knows them in T1 without a package.
bool needs_t1(char32_t code) {
  return is_among(U"«»ÐðÞþĄąĘęĮįŲųĐđŊŋ„", code);
}

bool pdflatex_has(char32_t code) {
  if (code <= U'ž') return !is_among(U"ĦħĸĿŀŉŦŧ", code);
  return is_among(U"ȘșȚț–—‘’“”„…€", code) || commands().contains(code);
}

}  // namespace

Glyphs latex_glyphs(std::string_view text) {
  Glyphs glyphs;
  for (const Glyph& glyph : glyphs_of(text)) {
    if (pdflatex_has(glyph.code)) {
      glyphs.push_back(glyph);
      continue;
    }
    const Glyphs spelt = glyphs_of(fmt::format("[U+{:04X}]", std::uint32_t{glyph.code}));
    glyphs.insert(glyphs.end(), spelt.begin(), spelt.end());
  }
  return glyphs;
}

std::string latex_of(std::span<const Glyph> glyphs) {
  std::string latex;
  char32_t previous = 0;
  for (const Glyph& glyph : glyphs) {
    // Two of these would join into a dash or a quotation mark.
    if (glyph.code == previous && is_among(U"-'", previous)) latex += "{}";
    previous = glyph.code;
    if (const auto command = commands().find(glyph.code); command != commands().end()) {
      latex += command->second;
    } else if (needs_t1(glyph.code)) {
      latex += fmt::format("{{\\fontencoding{{T1}}\\selectfont {}}}", glyph.bytes);
    } else {
      latex += glyph.bytes;
    }
  }
  return latex;
}

std::string latex_prose(std::string_view text) {
  // In ems. Even a heading's line holds this much.
  constexpr double longest_piece = 18;
  const Glyphs glyphs = latex_glyphs(text);
  std::string latex;
  for (auto start = glyphs.begin(); start != glyphs.end();) {
    const auto end = std::ranges::find(start + 1, glyphs.end(), U' ', &Glyph::code);
    std::string_view joint;
    for (const Glyphs& piece : break_lines({start, end}, longest_piece)) {
      latex.append(joint).append(latex_of(piece));
      joint = "\\allowbreak{}";
    }
    start = end;
  }
  return latex;
}

}  // namespace skerry
