#pragma once

#include <span>
#include <vector>

#include "skerry/stats/series.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {

inline Score score_of(const RunRecord& run, std::optional<double> figure = std::nullopt) {
  return {run.dataset, run.method,     run.settings,  run.protocol,    run.seed, run.repeat,
          run.fold,    run.train_rows, run.test_rows, run.test_errors, figure,   run.evaluations};
}

/// Runs as `group_scores` and `compare_all` take them. A run that lacks the metric is left out.
inline std::vector<Score> scores_of(std::span<const RunRecord> runs, const Metric& metric = {}) {
  std::vector<Score> scores;
  scores.reserve(runs.size());
  for (const RunRecord& run : runs) {
    const std::optional<double> figure = figure_of(run, metric.column);
    if (figure || (metric.is_error() && !run.is_regression()))
      scores.push_back(score_of(run, figure));
  }
  return scores;
}

/// By the figure that the file was read for, and otherwise by `metric`.
inline std::vector<Score> scores_of(const RunFile& file, const Metric& metric = {}) {
  std::vector<Score> scores;
  if (file.figures.empty()) scores = scores_of(file.runs, metric);
  for (std::size_t at = 0; at < file.figures.size(); ++at) {
    if (file.figures[at]) scores.push_back(score_of(file.runs[at], file.figures[at]));
  }
  if (file.has("seed")) return scores;
  for (Score& score : scores) score.seed.reset();
  return scores;
}

}  // namespace skerry
