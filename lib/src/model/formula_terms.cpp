#include "model/formula_terms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace skerry {
namespace {

/// A column that lies further than this many spreads from zero is written as (x - c). Folded into
/// the bias, its offset would cancel the digits that are printed.
constexpr double furthest_to_fold = 10;

bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

/// As "(x - 3)" or "(x + 3)".
std::string shifted(std::string_view symbol, double by, double unit) {
  if (by == 0) return std::string(symbol);
  return fmt::format("({} {} {})", symbol, by < 0 ? '+' : '-', formula_number(std::abs(by), unit));
}

void centre(Term& term) {
  if (std::abs(term.offset * term.scale) <= furthest_to_fold) return;
  const double step = std::pow(10, std::floor(-std::log10(std::abs(term.scale))));
  const double round = std::round(term.offset / step) * step;
  term.symbol = shifted(term.symbol, round, step);
  term.offset -= round;
}

/// `raw` is a category's index, or a code.
std::string equals(const ModelInput& column, float raw) {
  if (column.categories.empty()) {
    return column.origin == 0 ? fmt::format("= {}", raw)
                              : fmt::format("= {:.15g}", column.origin + raw);
  }
  const std::string& category = column.categories[static_cast<std::size_t>(raw)];
  return category.empty() ? "is missing" : "= " + formula_name(category);
}

Term indicator_term(const EncodedInput& input, const ModelInput& column) {
  const auto bracket = [&](const std::string& test) {
    return fmt::format("[{} {}]", formula_name(column.name), test);
  };
  Term term{bracket(input.marks_missing || !input.category ? "is missing"
                                                           : equals(column, *input.category)),
            input.offset, input.scale};
  if (input.other_category) {
    term.definition = fmt::format("{} is 0.5 if neither it nor {} holds", term.symbol,
                                  bracket(equals(column, *input.other_category)));
  }
  return term;
}

std::string cell_in_words(const EncodedInput& input, const ModelInput& column, double unit) {
  std::string words = "the cell";
  if (column.style && column.style->unit == "%") words += " (1% is 0.01)";
  if (column.style && column.style->unit == ":") words += " (in seconds)";
  const Bounds& bounds = input.transform.bounds;
  if (bounds == Bounds()) return words;
  return fmt::format("{} held from {} to {}", words,
                     formula_number(column.origin + bounds.low, unit),
                     formula_number(column.origin + bounds.high, unit));
}

/// `earlier` counts the numbers that have already been made of the column.
Term number_term(const EncodedInput& input, const ModelInput& column, std::size_t earlier) {
  const auto& [bounds, middle, gain] = input.transform;
  const double spread = input.scale == 0 ? HUGE_VAL : 1 / std::abs(double{input.scale});
  Term term{formula_name(column.name), input.offset, input.scale};
  if (gain != 0 || earlier > 0) {
    term.symbol = fmt::format("{}{}({})", gain != 0 ? "compressed" : "held",
                              earlier > 0 ? fmt::to_string(earlier + 1) : "", term.symbol);
  }
  if (gain == 0) {
    term.offset += column.origin;
    term.definition =
        fmt::format("{} = {}; {} if missing", term.symbol, cell_in_words(input, column, spread),
                    formula_number(column.origin + input.fill, spread));
  } else {
    // Past the knee only a number's leading digits count, and so its distance from the centre.
    const double knee = 1 / std::abs(double{gain});
    const double nearest =
        std::min(std::abs(double{bounds.low} - middle), std::abs(double{bounds.high} - middle));
    term.definition = fmt::format("{} = L({} * {}), where x is {}; {} if missing", term.symbol,
                                  formula_number(gain), shifted("x", column.origin + middle, knee),
                                  cell_in_words(input, column, std::max(knee, nearest)),
                                  formula_number(input.fill, spread));
  }
  centre(term);
  return term;
}

}  // namespace

std::vector<Term> input_terms(const Model& model) {
  std::vector<Term> terms;
  std::vector<std::size_t> numbers(model.inputs.size());
  for (const EncodedInput& input : model.encoding) {
    const ModelInput& column = model.inputs[input.column];
    terms.push_back(input.is_number() ? number_term(input, column, numbers[input.column]++)
                                      : indicator_term(input, column));
  }
  return terms;
}

std::string formula_name(std::string_view name) {
  const auto is_plain = [](char byte) {
    return byte == '_' || is_digit(byte) || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
  };
  // The hidden neurons are h1, h2 and so on.
  const bool is_taken =
      name.size() > 1 && name[0] == 'h' && std::ranges::all_of(name.substr(1), is_digit);
  if (!name.empty() && !is_digit(name[0]) && !is_taken && std::ranges::all_of(name, is_plain))
    return std::string(name);
  std::string quoted = "'";
  for (const char byte : printable(name, SIZE_MAX)) quoted.append(byte == '\'' ? 2 : 1, byte);
  return quoted + '\'';
}

std::string formula_number(double value, double unit) {
  const double more = std::clamp(std::floor(std::log10(std::abs(value) / unit)), 0.0, 11.0);
  return fmt::format("{:.{}g}", value, 6 + static_cast<int>(more));
}

}  // namespace skerry
