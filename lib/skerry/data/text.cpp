#include "skerry/data/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

namespace skerry {
namespace {

constexpr int folding = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_LUMP | UTF8PROC_STRIPCC;

std::optional<std::string> mapped(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE));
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

}  // namespace

bool is_utf8(std::string_view text) {
  return mapped(text, 0).has_value();
}

std::string composed(std::string_view text) {
  return mapped(text, 0).value_or(std::string(text));
}

std::string folded(std::string_view text) {
  return key_of(text, folding);
}

std::string unaccented(std::string_view text) {
  return key_of(text, folding | UTF8PROC_STRIPMARK);
}

std::string printable(std::string_view text, std::size_t most) {
  std::string shown;
  while (!text.empty() && shown.size() < most) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
    const bool control = size > 0 && utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
    shown += size < 0 ? "?" : control ? " " : text.substr(0, size);
    text.remove_prefix(size < 0 ? 1 : size);
  }
  return text.empty() ? shown : shown + "...";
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
