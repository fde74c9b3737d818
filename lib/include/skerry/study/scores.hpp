#pragma once

#include <span>
#include <vector>

#include "skerry/stats/series.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry {

/// Runs as `group_scores` and `compare_all` take them.
inline std::vector<Score> scores_of(std::span<const RunRecord> runs) {
  std::vector<Score> scores;
  scores.reserve(runs.size());
  for (const RunRecord& run : runs) {
    scores.push_back({run.dataset, run.method, run.settings, run.protocol, run.seed, run.repeat,
                      run.fold, run.train_rows, run.test_rows, run.test_errors});
  }
  return scores;
}

inline std::vector<Score> scores_of(const RunFile& file) {
  std::vector<Score> scores = scores_of(file.runs);
  if (!file.has("seed")) {
    for (Score& score : scores) score.seed.reset();
  }
  return scores;
}

}  // namespace skerry
