#pragma once

// What the papers claim, as data.

#include <string>
#include <vector>

#include "harness/table.hpp"
#include "skerry/stats/comparison.hpp"

namespace skerry {

/// What a claim says of `a` minus `b`.
enum class Relation {
  similar,     ///< within the margin of zero
  lower,       ///< below zero
  much_lower,  ///< below zero by more than the margin
  not_lower,   ///< not below zero by as much as the margin
};

struct Reference {
  enum class Kind { ours, published, largest_class, none };

  Kind kind = Kind::none;
  /// An entry's name, a published method or, if there is none, why.
  std::string name;
};

/// A dataset, and each protocol that the paper may have used on it.
struct Case {
  std::string dataset;
  std::vector<Splits> readings;
};

/// It is judged on each of its cases.
struct Claim {
  std::string text;
  std::vector<Case> cases;
  /// The name of an entry.
  std::string a;
  Relation relation = Relation::similar;
  Reference b;
  /// `error`, `hidden` or `inputs`.
  std::string measure = "error";
};

struct Paper {
  std::string title;
  std::vector<Claim> claims;
};

const std::vector<Paper>& both_papers();

/// Behind a published mean that has no count. The island-DE paper's cross-validation has 300 folds.
inline std::size_t assumed_runs(Splits reading) {
  return reading == Splits::tenfold ? 300 : fewest_plausible_runs;
}

}  // namespace skerry
