#include "columns/names.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace skerry {
namespace {

// Lists of words, with a space on both sides of each.
constexpr std::string_view subjects =
    " account animal athlete client customer cust device donor driver employee household "
    "individual member mouse mrn paciente patno pid participant patient person player respondent "
    "session speaker student "
    "subj subject user usubj volunteer ";
constexpr std::string_view identifiers = " guid id ids identifier uid uuid ";
constexpr std::string_view numbers = " nbr no nr num number ";
constexpr std::string_view labels = " anon code hash hashed idx index key name ";
constexpr std::string_view places =
    " batch center centre clinic company hospital machine school shop site store ";
constexpr std::string_view rows = " case idx index obs record row sample serial sl sr unnamed ";
constexpr std::string_view times = " created date datetime datum epoch time timestamp ts updated ";

bool is_in(std::string_view list, std::string_view word) {
  return !word.empty() && list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

/// In lower case. PatientID and "patient id #" both have the words patient and id.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char previous = 0;
  const auto is_letter = [](char byte) { return (byte | 32) >= 'a' && (byte | 32) <= 'z'; };
  for (const char byte : name) {
    if (is_letter(byte)) {
      if (!is_letter(previous) || (byte <= 'Z' && previous >= 'a')) words.emplace_back();
      words.back() += static_cast<char>(byte | 32);
    }
    previous = byte;
  }
  return words;
}

/// Whether the name, however it is spaced, is a word of `first` and then perhaps one of `second`.
bool is_compound(std::string_view name, std::string_view first, std::string_view second) {
  std::string letters;
  for (const std::string& word : words_of(name)) letters += word;
  constexpr std::size_t longest = 30;
  for (std::size_t cut = 1; cut < letters.size() && letters.size() < longest; ++cut) {
    if (is_in(first, letters.substr(0, cut)) && is_in(second, letters.substr(cut))) return true;
  }
  return is_in(first, letters);
}

}  // namespace

std::string name_key(std::string_view name) {
  std::string key = unaccented(name);
  std::erase_if(key, [](char byte) { return byte == ' ' || byte == '_' || byte == '-'; });
  return key;
}

bool names_a_subject(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  const auto is_subject = [](const std::string& word) { return is_in(subjects, word); };
  const auto qualifies = [](const std::string& word) {
    return is_in(identifiers, word) || is_in(numbers, word) || is_in(labels, word);
  };
  // A name that starts with "number" or "num" counts something.
  if (words.size() > 1 && is_in(numbers, words[0])) return false;
  return (std::ranges::count_if(words, is_subject) == 1 &&
          std::ranges::count_if(words, qualifies) + 1 == std::ssize(words)) ||
         is_compound(name, subjects, identifiers) || is_compound(name, subjects, numbers) ||
         is_compound(name, subjects, labels);
}

bool names_an_identifier(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return names_a_subject(name) || (!words.empty() && is_in(identifiers, words.back())) ||
         (!is_compound(name, places, "") && is_compound(name, places, identifiers)) ||
         is_compound(name, identifiers, places);
}

bool names_a_row_number(std::string_view name) {
  return names_an_identifier(name) || name == "#" || is_compound(name, numbers, "") ||
         is_compound(name, rows, numbers) || is_compound(name, rows, identifiers) ||
         is_compound(name, rows, rows);
}

bool names_a_time(std::string_view name) {
  return std::ranges::any_of(words_of(name), [](const auto& word) { return is_in(times, word); });
}

}  // namespace skerry
