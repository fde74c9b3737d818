#include "model/c_literals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

std::string with_point(const std::string& digits) {
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

}  // namespace

// Octal escapes end after three digits, unlike hexadecimal ones. ? could start a trigraph.
std::string c_string(std::string_view text) {
  constexpr std::size_t longest_in_c99 = 4095;
  if (text.size() > longest_in_c99) {
    throw InputError("'{}' is over C99's limit of {} bytes in a string", printable(text),
                     longest_in_c99);
  }
  std::string literal = "\"";
  for (const unsigned char byte : text) {
    if (byte == '"' || byte == '\\' || byte == '?') literal += '\\';
    literal += byte < ' ' || byte > '~' ? fmt::format("\\{:03o}", byte)
                                        : std::string(1, static_cast<char>(byte));
  }
  return literal + '"';
}

Items c_strings(const Items& texts) {
  Items literals(texts.size());
  std::ranges::transform(texts, literals.begin(), c_string);
  return literals;
}

std::string c_float(double value) {
  return with_point(fmt::to_string(static_cast<float>(value))) + 'f';
}

std::string c_double(double value) {
  return with_point(fmt::to_string(value));
}

std::string c_list(const Items& items, const std::string& indent) {
  constexpr std::size_t width = 96;
  std::string list = "{";
  std::size_t used = width;
  for (const std::string& item : items.empty() ? Items{"0"} : items) {
    const bool fits = used + item.size() + 2 <= width;
    list += fits ? fmt::format(" {},", item) : fmt::format("\n    {}{},", indent, item);
    used = (fits ? used : 4 + indent.size()) + item.size() + 2;
  }
  return list + "\n" + indent + "}";
}

}  // namespace skerry
