#pragma once

// A sweep runs one method under several settings. It is summed up setting by setting, in time and
// memory that grow only as the cells do.

#include <map>
#include <string>
#include <vector>

#include "harness/plot.hpp"
#include "harness/table.hpp"

namespace skerry {

class Sweep {
 public:
  /// Every dataset has the same cells. The rows must outlive the sweep.
  Sweep(const TableRows& rows, Metric metric);

  /// The settings that some method ran under several values of.
  const std::vector<std::string>& settings() const { return settings_; }
  /// Of one dataset.
  std::size_t cells() const { return cells_; }

  /// For each dataset, the ranks of its cells.
  std::vector<std::vector<double>> ranks() const;
  /// The few cells that rank best over the datasets, and each method's best, on every dataset.
  TableRows best_rows() const;
  /// For each setting, how far the mean moves between its best value and its worst.
  Document effects() const;
  /// For each dataset, the metric against one setting.
  std::vector<Panel> panels(const std::string& setting) const;
  /// Gives table_figures of all the rows a column for each of the settings.
  void add_columns(Grid& figures) const;

 private:
  /// The cells of one method on one dataset that share one value of a setting.
  struct Level {
    std::string value;
    /// Each cell's mean, with its sign turned so that lower is better.
    std::vector<double> losses;
  };
  struct Axis {
    std::string setting;
    std::string dataset;
    std::string method;
    std::vector<Level> levels;
  };

  double figure(double loss) const { return metric_.higher_is_better ? -loss : loss; }

  const TableRows& rows_;
  Metric metric_;
  /// Of each row, as in Level. It is infinite if no run has the metric.
  std::vector<double> losses_;
  std::vector<Axis> axes_;
  std::vector<std::string> settings_;
  std::size_t cells_ = 0;
};

}  // namespace skerry
