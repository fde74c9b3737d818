#pragma once

#include <span>

#include "harness/makers.hpp"
#include "report/judge.hpp"

namespace skerry {

/// The count of each verdict, why any claim could not be tested, and what to run to change that.
Document describe_tally(std::span<const Judgement> judgements);

/// Each paper's claims with the figures behind them, and the rules.
Document describe_claims(std::span<const Judgement> judgements);

/// A row for each trial, with one number to a cell, for other programs.
Grid verdict_figures(std::span<const Judgement> judgements, std::span<const Provenance> made_by);

}  // namespace skerry
