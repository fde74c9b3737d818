#pragma once

#include <span>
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
  not_lower,
};

enum class Measure { error, hidden, inputs };

struct Reference {
  enum class Kind { ours, published, largest_class, none };

  Kind kind = Kind::none;
  /// An entry's name, a published method or, if there is none, why.
  std::string name;
};

/// It is judged on each of its datasets.
struct Claim {
  std::string text;
  std::vector<std::string> datasets;
  /// The name of an entry.
  std::string a;
  Relation relation = Relation::similar;
  Reference b;
  Measure measure = Measure::error;
};

struct Paper {
  std::string title;
  std::vector<Claim> claims;
};

const std::vector<Paper>& both_papers();

enum class Verdict { reproduced, not_reproduced, inconclusive, not_testable };

struct Judgement {
  const Paper* paper = nullptr;
  const Claim* claim = nullptr;
  Verdict verdict = Verdict::not_testable;
  /// Its test is undefined, with the reason, where the claim could not be tested.
  Comparison comparison;
  Summary ours;
  Summary reference;
};

/// Holm's correction runs across all the claims.
std::vector<Judgement> judge(std::span<const Paper> papers, const TableRows& rows);

/// A count of the verdicts, then each paper's claims with the figures behind them.
Document describe_claims(const TableRows& rows);

}  // namespace skerry
