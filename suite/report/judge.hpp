#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "report/claims.hpp"
#include "skerry/stats/comparison.hpp"

namespace skerry {

enum class Verdict { reproduced, not_reproduced, inconclusive, not_testable };

const char* verdict_name(Verdict verdict);

inline constexpr const char* not_run_reason = "it was not run";

/// A claim's test on one dataset, under one reading of the protocol.
struct Trial {
  Splits reading{};
  /// Its test is undefined, with the reason, where the claim could not be tested.
  Comparison comparison;
  Verdict verdict = Verdict::not_testable;
  /// After Holm's correction. The first is of the two-sided test that can show a difference, and
  /// the second of the test that can show it to be small, which `similar` and `not_lower` have.
  std::optional<double> p_difference;
  std::optional<double> p_margin;
};

struct Judgement {
  const Paper* paper = nullptr;
  const Claim* claim = nullptr;
  std::string dataset;
  /// The one on which all readings agree. Otherwise it is inconclusive.
  Verdict verdict = Verdict::not_testable;
  /// Whether it rests on our strength of a penalty, which the paper does not give.
  bool depends_on_mu = false;
  bool needs_proben1 = false;
  std::vector<Trial> readings;
  /// The same claim against our own runs of the published rival. They decide nothing.
  std::vector<Trial> head_to_head;
};

/// Holm's correction runs across each test of all claims of one Relation. The head-to-head tests
/// are corrected among themselves.
std::vector<Judgement> judge(std::span<const Paper> papers, const TableRows& rows);

}  // namespace skerry
