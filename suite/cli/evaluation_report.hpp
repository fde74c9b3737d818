#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/document.hpp"
#include "skerry/model/evaluation.hpp"

namespace skerry {

/// An RMSE or an MAE, to at least four digits.
std::string error_figure(double value);

/// The target's name, and whether it is a class or a number.
std::string describe_target(const Model& model);

/// The error with its interval, the other measures, each class's figures and the confusion matrix.
/// `rows` says in words which rows were measured. The first block is a list of facts.
Document describe(const Model& model, const Evaluation& evaluation, std::string_view rows);

/// Reasons not to trust the model, or these figures, as they are.
std::vector<std::string> doubts_about(const Model& model, const Evaluation& evaluation);

/// The error, and that of always answering the largest class or the mean.
std::vector<std::string> describe_errors(const Measured& measured, std::string_view rows);

/// How the model decides, if not simply for the highest score.
std::vector<std::string> describe_decision(const Model& model);

}  // namespace skerry
