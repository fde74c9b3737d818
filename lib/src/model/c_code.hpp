#pragma once

// The exported C is written with @ for the header's name, and holds none of the user's text.

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "model/c_literals.hpp"
#include "model/operations.hpp"

namespace skerry {

enum class CElement { byte, int16, word, real };

/// A constant array, which on AVR lies in flash.
struct CTable {
  std::string name;
  CElement element = CElement::real;

  std::string_view type() const;
  /// The expression for the element at that address, or of that index.
  std::string read(std::string_view address) const;
  std::string operator[](std::string_view index) const;
};

/// The definitions of a header, in the order in which they were added.
class CCode {
 public:
  void add(std::string_view definition);
  /// A function of arithmetic.hpp, unless it is there already.
  void use(std::string_view function);

  /// Likewise, a table is defined only the first time that its name is given.
  CTable table(std::string_view name, CElement element, const Items& items,
               std::string_view comment = "");
  CTable table(std::string_view name, CElement element, std::span<const double> numbers,
               std::string_view comment = "");
  /// In the smallest type that holds them.
  CTable indices(std::string_view name, std::span<const std::size_t> indices,
                 std::string_view comment = "");
  /// The expression for indices[i], which needs no table if that is always i.
  std::string index_of_i(std::string_view name, std::span<const std::size_t> indices);
  /// A number that stands in the code itself.
  std::string literal(CElement element, double number);

  const std::string& text() const { return text_; }
  /// Of the tables and the literals.
  std::size_t bytes() const { return bytes_; }

 private:
  std::string text_;
  std::set<std::string> defined_;
  std::size_t bytes_ = 0;
};

/// Replaces every `from`.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

}  // namespace skerry
