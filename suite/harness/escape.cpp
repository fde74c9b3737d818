#include <algorithm>
#include <cctype>
#include <span>
#include <utility>

#include "csv/csv_writer.hpp"
#include "harness/document.hpp"
#include "harness/latex.hpp"

namespace skerry {
namespace {

using Replacement = std::pair<std::string_view, std::string_view>;

constexpr Replacement markdown_replacements[] = {
    {"\\", "\\\\"}, {"`", "\\`"},  {"*", "\\*"},  {"_", "\\_"},   {"[", "\\["},
    {"]", "\\]"},   {"<", "&lt;"}, {">", "&gt;"}, {"&", "&amp;"}, {"|", "\\|"},
    {"#", "\\#"},   {"~", "\\~"},  {"$", "\\$"}};

std::string replace(std::string_view text, std::span<const Replacement> replacements) {
  std::string result;
  while (!text.empty()) {
    const auto match = std::ranges::find_if(
        replacements, [&](const Replacement& entry) { return text.starts_with(entry.first); });
    const bool plain = match == replacements.end();
    result += plain ? text.substr(0, 1) : match->second;
    text.remove_prefix(plain ? 1 : match->first.size());
  }
  return result;
}

}  // namespace

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, ' ');
  return line;
}

std::string escape(std::string_view text, Format format) {
  if (format == Format::csv) return csv_cell(text, Formulas::escape);
  if (format == Format::text) return on_one_line(text);
  if (format == Format::latex) return latex_of(latex_glyphs(text));
  return replace(on_one_line(text), markdown_replacements);
}

}  // namespace skerry
