#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skerry {

/// The user's own marks for a missing value, such as "unknown" or -999.
class MissingWords {
 public:
  /// A word that is a number matches by value, so -999 also matches -999.0.
  void add(std::span<const std::string> words);
  /// A model stores its words and their numbers apart.
  void add_stored(std::span<const std::string> words, std::span<const double> numbers);

  bool empty() const { return marks_.empty(); }
  bool matches_text(std::string_view cell);
  bool matches_number(double number);
  /// Either of these, for a cell that has not been read as a number.
  bool matches(std::string_view cell);

  std::vector<double> numbers() const;
  /// A note for each word given to `add` that no cell has matched.
  std::vector<std::string> notes() const;

 private:
  struct Mark {
    std::string word;
    /// NaN if it is none.
    double number;
    bool matched = false;
  };
  template <class Test>
  bool match(Test test);

  std::vector<Mark> marks_;
};

}  // namespace skerry
