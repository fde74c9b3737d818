#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>
#include "skerry/columns/make_table.hpp"

namespace skerry {

/// Equal for words that may be spellings of one value: numbers of one value, or text that differs
/// in letter case, accents or a final full stop.
std::string spelling_key(std::string_view word);

/// The different words of one column.
class Vocabulary {
 public:
  struct Word {
    std::string text;
    /// Where it first stands.
    std::size_t line = 0;
    std::size_t count = 0;
  };

  struct Categories {
    /// Numbers by value, then words by the alphabet. Each in its most frequent spelling.
    std::vector<std::string> names;
    /// For each word, its index in `names`, or UINT32_MAX if it is too rare.
    std::vector<std::uint32_t> of_word;
    /// An example of what was merged, or of what was kept apart; often empty.
    std::string note;
  };

  /// Counts the word and returns its index, if it is known.
  std::optional<std::uint32_t> count(std::string_view text);
  /// As `count`, but takes in an unknown word.
  std::uint32_t add(std::string_view text, std::size_t line);
  void count_again(std::uint32_t word) { ++words_[word].count; }

  /// Whether dates outnumber the other words and `numbers`.
  bool holds_dates(std::size_t numbers) const;

  const std::vector<Word>& words() const { return words_; }

  /// `file` and `column` are for messages. A word needs a count of `least_count`.
  Categories categories(Spellings spellings, std::string_view file, std::string_view column,
                        std::size_t least_count = 1) const;

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::vector<Word> words_;
  std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> index_;
};

}  // namespace skerry
