#include "model/c_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace skerry {
namespace {

struct Spelling {
  std::string_view type;
  std::string_view reader;
  std::size_t bytes;
};

const Spelling& spelling(CElement element) {
  static constexpr std::array<Spelling, 4> all = {{{"unsigned char", "@_BYTE", 1},
                                                   {"short", "@_SHORT", 2},
                                                   {"@_word", "@_WORD", 4},
                                                   {"float", "@_FLOAT", 4}}};
  return all.at(static_cast<std::size_t>(element));
}

std::string spell(CElement element, double number) {
  if (element == CElement::real) return c_float(number);
  // With a 16-bit int, -32768 would be a long.
  return number == missing_key ? "-32767 - 1" : fmt::to_string(static_cast<std::int32_t>(number));
}

/// The preprocessor gives a function as one line. This gives each statement its own.
std::string lay_out(std::string_view code) {
  std::string text;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char before = at == 0 ? ' ' : code[at - 1];
    const std::string_view rest = code.substr(at + 1);
    depth += before == '{' ? 1 : 0;
    const bool ends =
        before == '{' || before == ';' || (before == '}' && !rest.starts_with("else"));
    if (code[at] != ' ' || !ends) {
      text += code[at];
      continue;
    }
    depth -= rest.starts_with('}') ? 1 : 0;
    text += '\n' + std::string(2 * depth, ' ');
  }
  return text;
}

}  // namespace

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string_view CTable::type() const {
  return spelling(element).type;
}

std::string CTable::read(std::string_view address) const {
  return fmt::format("{}({})", spelling(element).reader, address);
}

std::string CTable::operator[](std::string_view index) const {
  return read(fmt::format("{} + {}", name, index));
}

void CCode::add(std::string_view definition) {
  text_ += fmt::format("{}\n\n", definition);
}

void CCode::use(std::string_view function) {
  if (!defined_.emplace(function).second) return;
  std::string text = replaced(lay_out(function), "op_", "@_");
  if (text.find("float") != std::string::npos) text.insert(text.find('\n'), "\n  @_UNFUSED");
  add("static inline " + text);
}

CTable CCode::table(std::string_view name, CElement element, const Items& items,
                    std::string_view comment) {
  CTable table{fmt::format("@_{}", name), element};
  if (!defined_.insert(table.name).second) return table;
  if (!comment.empty()) text_ += fmt::format("/* {} */\n", comment);
  add(fmt::format("static const {} @_{}[] @_FLASH = {};", spelling(element).type, name,
                  c_list(items)));
  bytes_ += items.size() * spelling(element).bytes;
  return table;
}

CTable CCode::table(std::string_view name, CElement element, std::span<const double> numbers,
                    std::string_view comment) {
  Items items;
  for (const double number : numbers) items.push_back(spell(element, number));
  return table(name, element, items, comment);
}

CTable CCode::indices(std::string_view name, std::span<const std::size_t> indices,
                      std::string_view comment) {
  const std::size_t largest = indices.empty() ? 0 : std::ranges::max(indices);
  const CElement element = largest <= UINT8_MAX   ? CElement::byte
                           : largest <= INT16_MAX ? CElement::int16
                                                  : CElement::word;
  return table(name, element, std::vector<double>(indices.begin(), indices.end()), comment);
}

std::string CCode::index_of_i(std::string_view name, std::span<const std::size_t> indices) {
  for (std::size_t at = 0; at < indices.size(); ++at) {
    if (indices[at] != at) return this->indices(name, indices)["i"];
  }
  return "i";
}

std::string CCode::literal(CElement element, double number) {
  bytes_ += spelling(element).bytes;
  return spell(element, number);
}

}  // namespace skerry
