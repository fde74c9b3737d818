#include "cli/evaluation_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/text.hpp"
#include "program/program.hpp"

namespace skerry {
namespace {

std::string figure(double value) {
  return std::isnan(value) ? "-" : fmt::format("{:.3f}", value);
}

Grid class_grid(const Evaluation& evaluation) {
  Grid grid{{"class", "rows", "precision", "recall", "AUC"}};
  for (const ClassFigures& one : evaluation.classes) {
    grid.rows.push_back({printable(one.name), fmt::to_string(one.rows), figure(one.precision),
                         figure(one.recall), figure(one.auc)});
  }
  return grid;
}

/// With too many classes for a matrix, each class shows what it is most often taken for.
Grid confusion_grid(const Evaluation& evaluation) {
  constexpr std::size_t widest = 26;
  const auto& classes = evaluation.classes;
  const bool whole = classes.size() <= widest;
  Grid grid{{"actual", "rows", "errors", "most often taken for"}};
  if (whole) grid.header = {"actual \\ predicted"};
  for (std::size_t actual = 0; actual < classes.size(); ++actual) {
    auto counts = evaluation.counts.confusion[actual];
    auto& row = grid.rows.emplace_back(1, printable(classes[actual].name));
    if (whole) {
      grid.header.push_back(row[0]);
      for (const std::size_t count : counts) row.push_back(fmt::to_string(count));
      continue;
    }
    const std::size_t rows = std::reduce(counts.begin(), counts.end());
    const std::size_t errors = rows - std::exchange(counts[actual], 0);
    const auto& rival = classes[std::ranges::max_element(counts) - counts.begin()];
    row.insert(row.end(), {fmt::to_string(rows), fmt::to_string(errors),
                           errors > 0 ? printable(rival.name) : ""});
  }
  return grid;
}

/// A class weight or a threshold gives up plain error on purpose, so then the balanced one counts.
bool is_no_better_than_a_constant(const Model& model, const Evaluation& evaluation) {
  const Assessment& counts = evaluation.counts;
  const auto present =
      static_cast<double>(std::ranges::count_if(evaluation.classes, &ClassFigures::rows));
  if (present == 1) return false;
  const bool weighted = model.threshold || !model.decision_offsets.empty();
  return counts.constant() || (weighted ? counts.balanced_error() >= 1 - 1 / present
                                        : counts.errors >= evaluation.baseline_errors());
}

/// Of the classes that the model mostly misses, the one that its scores rank best, if they do so
/// clearly better than chance.
std::optional<Label> well_ranked_class(const Evaluation& evaluation) {
  std::optional<Label> best;
  for (Label label = 0; label < evaluation.classes.size(); ++label) {
    const ClassFigures& one = evaluation.classes[label];
    // Random scores give an AUC of a half, with a variance of about 1 / (12 rows).
    const double clear = std::max(0.65, 0.5 + 2 / std::sqrt(12 * static_cast<double>(one.rows)));
    if (label == evaluation.largest_class || !(one.auc >= clear) || one.recall > 0.8) continue;
    if (!best || one.auc > evaluation.classes[*best].auc) best = label;
  }
  return best;
}

std::string advice_on_ranking(const Model& model, const Evaluation& evaluation, Label label) {
  const ClassFigures& one = evaluation.classes[label];
  const Training& training = model.training;
  const double share =
      training.class_rows.empty()
          ? static_cast<double>(one.rows) / static_cast<double>(evaluation.counts.rows)
          : static_cast<double>(training.class_rows[label]) / static_cast<double>(training.rows);
  // The class's share is a fair threshold only for scores that were trained as probabilities.
  const Layer& outputs = model.network.layers.back();
  const bool probabilities = outputs.units == 1 || outputs.activation == Activation::softmax;
  const std::string threshold =
      "give --threshold " + shell_word(fmt::format("{}={:.2g}", one.name, share)) + " or ";
  return fmt::format(
      "the model finds {:.0f}% of class '{}', yet its scores rank that class well (AUC {:.2f}); to "
      "find more, {}fit with --class-weight balanced, or rank the rows by `predict --scores`",
      100 * one.recall, printable(one.name), one.auc, probabilities ? threshold : "");
}

/// A model that reads nothing may beat the mean by rounding alone, hence the margin.
std::vector<std::string> doubts_about(const RegressionErrors& errors) {
  constexpr double margin = 0.999;
  if (errors.rmse < margin * errors.baseline_rmse) return {};
  return {"the model does no better than always answering the training rows' mean"};
}

std::vector<std::string> describe_errors(const Measured& measured, const RegressionErrors& errors,
                                         std::string_view rows) {
  std::vector<std::string> lines = {fmt::format(
      "{} error: RMSE {}, MAE {}, R² {} ({} {})", measured.held_out ? "Test" : "Training",
      error_figure(errors.rmse), error_figure(errors.mae),
      std::isnan(errors.r2) ? "undefined" : fmt::format("{:.4f}", errors.r2), measured.rows, rows)};
  if (const auto [low, high] = errors.rmse_interval; !std::isnan(low)) {
    lines.push_back(fmt::format("Interval: RMSE {} to {}, with about 95% confidence",
                                error_figure(low), error_figure(high)));
  }
  lines.push_back(fmt::format(
      "Baseline: RMSE {}, MAE {} on the same rows, by always answering the training rows' mean",
      error_figure(errors.baseline_rmse), error_figure(errors.baseline_mae)));
  return lines;
}

}  // namespace

std::string error_figure(double value) {
  return value >= 999.95 && value < 1e9 ? fmt::format("{:.0f}", value)
                                        : fmt::format("{:#.4g}", value);
}

std::string describe_target(const Model& model) {
  return fmt::format("Target: '{}', {}", printable(model.target),
                     model.regression ? "a number, so this is a regression"
                                      : fmt::format("with {} classes", model.classes.size()));
}

Document describe(const Model& model, const Evaluation& evaluation, std::string_view rows) {
  const Assessment& counts = evaluation.counts;
  const Measured measured = evaluation.measured(model.training.measured.held_out);
  Bullets facts{describe_decision(model)};
  std::ranges::copy(describe_errors(measured, rows), std::back_inserter(facts.items));
  if (evaluation.regression) return Document().add(facts);
  facts.items.insert(
      facts.items.end() - 1,
      fmt::format("Interval: {:.2f}% to {:.2f}%, with 95% confidence",
                  100 * evaluation.error_interval[0], 100 * evaluation.error_interval[1]));
  facts.items.push_back(
      fmt::format("Balanced error: {:.2f}%, the mean over classes", 100 * counts.balanced_error()));
  facts.items.push_back(fmt::format("Scores: AUC {}, log loss {}", figure(evaluation.auc),
                                    figure(evaluation.log_loss)));
  return Document().add(facts).add(class_grid(evaluation)).add(confusion_grid(evaluation));
}

std::vector<std::string> doubts_about(const Model& model, const Evaluation& evaluation) {
  if (evaluation.regression) return doubts_about(*evaluation.regression);
  std::vector<std::string> doubts;
  if (is_no_better_than_a_constant(model, evaluation)) {
    const auto ranked = well_ranked_class(evaluation);
    doubts.push_back(
        ranked ? advice_on_ranking(model, evaluation, *ranked)
               : fmt::format("the model does no better than a constant, such as always '{}'",
                             printable(evaluation.classes[evaluation.largest_class].name)));
  }
  std::vector<std::string> absent;
  for (const ClassFigures& one : evaluation.classes) {
    if (one.rows == 0) absent.push_back(one.name);
  }
  if (!absent.empty()) {
    doubts.push_back(
        fmt::format("no row measured is of class {}, so no figure says how well that is found",
                    printable_list(absent)));
  }
  return doubts;
}

std::vector<std::string> describe_errors(const Measured& measured, std::string_view rows) {
  if (measured.regression) return describe_errors(measured, *measured.regression, rows);
  return {fmt::format("{} error: {:.2f}% ({} of {} {})", measured.held_out ? "Test" : "Training",
                      measured.percent(measured.errors), measured.errors, measured.rows, rows),
          fmt::format("Baseline: {:.2f}% on the same rows, by always answering the largest class",
                      measured.percent(measured.baseline_errors))};
}

std::vector<std::string> describe_decision(const Model& model) {
  std::vector<std::string> lines;
  if (const auto& threshold = model.threshold) {
    lines.push_back(fmt::format("Threshold: '{}' from a score of {}",
                                printable(model.classes[threshold->label]), threshold->score));
  }
  if (!model.decision_offsets.empty())
    lines.emplace_back("Class weights: balanced; they move the decision, and not the scores");
  return lines;
}

}  // namespace skerry
