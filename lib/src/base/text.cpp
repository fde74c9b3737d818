#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>
#include <optional>

namespace skerry {
namespace {

constexpr int folding = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_LUMP | UTF8PROC_STRIPCC;

std::optional<std::string> mapped(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                 std::ssize(text), &bytes, static_cast<utf8proc_option_t>(options));
  if (size < 0) return std::nullopt;
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return std::string(bytes, bytes + size);
}

std::string key_of(std::string_view text, int options) {
  std::string key = mapped(text, options).value_or(std::string(text));
  const auto spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  key.erase(std::unique(key.begin(), key.end(), spaces), key.end());
  return key;
}

/// Removes the first character, and returns its code and its bytes. A broken byte has the code -1.
std::pair<utf8proc_int32_t, std::string_view> take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     std::ssize(text), &code);
  const std::string_view bytes = text.substr(0, size < 0 ? 1 : size);
  text.remove_prefix(bytes.size());
  return {size < 0 ? -1 : code, bytes};
}

}  // namespace

bool is_utf8(std::string_view text) {
  return mapped(text, UTF8PROC_COMPOSE).has_value();
}

std::string composed(std::string_view text) {
  return mapped(text, UTF8PROC_COMPOSE).value_or(std::string(text));
}

std::string folded(std::string_view text) {
  return key_of(text, folding | UTF8PROC_COMPOSE);
}

std::string unaccented(std::string_view text) {
  // In other scripts a mark is a vowel or makes another letter, so it stays.
  constexpr utf8proc_int32_t first_accent = 0x300;
  constexpr utf8proc_int32_t first_greek = 0x370;
  constexpr utf8proc_int32_t first_cyrillic = 0x400;
  const std::string apart = key_of(text, folding | UTF8PROC_DECOMPOSE);
  std::string key;
  utf8proc_int32_t letter = 0;
  for (std::string_view rest = apart; !rest.empty();) {
    const auto [code, bytes] = take_character(rest);
    const bool accent = code >= first_accent && code < first_greek;
    if (!accent) letter = code;
    if (!accent || letter >= first_cyrillic) key += bytes;
  }
  return key;
}

std::string printable(std::string_view text, std::size_t most) {
  std::string shown;
  while (!text.empty() && shown.size() < most) {
    const auto [code, bytes] = take_character(text);
    shown += code < 0 ? "?" : utf8proc_category(code) == UTF8PROC_CATEGORY_CC ? " " : bytes;
  }
  return text.empty() ? shown : shown + "...";
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable_list(std::span<const std::string> texts) {
  constexpr std::size_t most = 20;
  std::string list;
  for (const std::string& text : texts.first(std::min(texts.size(), most))) {
    list += (list.empty() ? "'" : ", '") + printable(text) + "'";
  }
  if (texts.size() > most) list += " and " + std::to_string(texts.size() - most) + " more";
  return list;
}

}  // namespace skerry
