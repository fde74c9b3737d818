#pragma once

// Works through printed formulas as a reader would, from their text and a row's cells alone.

#include <cmath>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

namespace skerry::testing {

class FormulaReader {
 public:
  /// A cell is its text, and "" is a missing one.
  using Cells = std::map<std::string, std::string>;

  FormulaReader(const std::string& text, Cells cells) : cells_(std::move(cells)) {
    const std::size_t formulas_end = std::min(text.find("\n\n"), text.size());
    std::istringstream beneath(text.substr(formulas_end));
    for (std::string line; std::getline(beneath, line);) define(rest_ = line);
    std::istringstream formulas(text.substr(0, formulas_end));
    for (std::string line; std::getline(formulas, line);) {
      rest_ = line;
      const std::string left = until(" = ");
      results_[left] = sum();
      if (!rest_.empty()) throw std::runtime_error("left over: " + line);
    }
  }

  /// The value of the line that starts so.
  double operator[](const std::string& left) const { return results_.at(left); }

 private:
  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string until(std::string_view end) {
    std::string passed(rest_.substr(0, rest_.find(end)));
    rest_.remove_prefix(passed.size());
    take(end);
    return passed;
  }

  double number() {
    std::size_t used = 0;
    const double value = std::stod(std::string(rest_.substr(0, 40)), &used);
    rest_.remove_prefix(used);
    return value;
  }

  std::string name() {
    std::string text;
    while (take("'")) {
      text += until("'");
      if (rest_.starts_with('\'')) text += '\'';
    }
    if (!text.empty()) return text;
    text = rest_.substr(0, rest_.find_first_of(" ()]"));
    rest_.remove_prefix(text.size());
    return text;
  }

  /// Returns the text of a bracket, and whether it holds.
  std::pair<std::string, bool> bracket() {
    const std::string_view start = rest_;
    const std::string& cell = cells_.at(name());
    bool holds = cell.empty();
    if (!take(" is missing") && take(" = ")) holds = name() == cell;
    take("]");
    return {std::string(start.substr(0, start.size() - rest_.size())), holds};
  }

  void define(std::string_view line) {
    if (line.find("is 0.5 if neither it nor") != line.npos && take("  [")) {
      const auto [text, holds] = bracket();
      until("nor [");
      if (!holds && !bracket().second) halves_[text] = 0.5;
    }
    if (line.find("the cell") == line.npos || !take("  ")) return;
    std::string function = name();
    const std::string column = take("(") ? name() : std::exchange(function, "");
    until(" = ");
    const std::string formula = function.starts_with("compressed") ? until(", where x is ") : "x";
    const std::string& cell = cells_.at(column);
    double x = cell.empty() ? 0 : std::stod(cell);
    if (take("the cell held from ")) x = std::max(x, number());
    if (take(" to ")) x = std::min(x, number());
    until("; ");
    const double fill = number();
    numbers_[{"", "x"}] = x;
    rest_ = formula;
    numbers_[{function, column}] = cell.empty() ? fill : sum();
  }

  static double apply(const std::string& function, double x) {
    if (function == "tanh") return std::tanh(x);
    if (function == "logistic") return 1 / (1 + std::exp(-x));
    if (function == "softsign") return x / (1 + std::abs(x));
    if (function == "ramp") return x <= -1 ? 0 : x < 1 ? (x + 1) * (x + 1) / 4 : x;
    if (function != "L") throw std::runtime_error("no function " + function);
    const double power = std::floor(std::log2(1 + std::abs(x)));
    return std::copysign(power + (1 + std::abs(x)) / std::exp2(power) - 1, x);
  }

  double closed(double value) {
    if (!take(")")) throw std::runtime_error("no ) before " + std::string(rest_));
    return value;
  }

  double factor() {
    if (take("(")) return closed(sum());
    if (take("[")) {
      const auto [text, holds] = bracket();
      return holds ? 1 : halves_[text];
    }
    if (rest_.find_first_of("-0123456789") == 0) return number();
    const bool quoted = rest_.starts_with('\'');
    const std::string word = name();
    if (!take("("))
      return !quoted && results_.contains(word) ? results_[word] : numbers_.at({"", word});
    return closed(word.starts_with("compressed") ? numbers_.at({word, name()})
                                                 : apply(word, sum()));
  }

  double product() {
    const double first = factor();
    return take(" * ") ? first * product() : first;
  }

  double sum() {
    double total = product();
    while (true) {
      if (take(" + ")) {
        total += product();
      } else if (take(" - ")) {
        total -= product();
      } else {
        return total;
      }
    }
  }

  Cells cells_;
  std::string_view rest_;
  std::map<std::string, double> results_;
  std::map<std::string, double> halves_;
  /// By function and column.
  std::map<std::pair<std::string, std::string>, double> numbers_;
};

}  // namespace skerry::testing
