#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/optim/optimizer.hpp"

namespace skerry {

/// The parameters of Ludermir et al.'s search, named as the settings of `tabu-annealing` are.
struct AnnealingPlan {
  std::size_t neighbours;
  /// At most a half, so that a valid neighbour is soon drawn.
  double flip_rate;
  double move_range;
  double start_range;
  double temperature;
  double cooling;
  std::size_t cool_every;
};

/// Which vectors the search may visit.
struct SearchSpace {
  /// For each gene, whether it can be switched off.
  std::vector<bool> switchable;
  /// It must hold when no gene is zero. Threads call it at once.
  std::function<bool(std::span<const float> genes)> valid;
};

/// Simulated annealing that, like tabu search, weighs the best of several neighbours in each step.
/// A point has a weight and a switch for each gene, and the gene is zero while its switch is off.
class TabuAnnealing final : public Optimizer {
 public:
  struct Point {
    std::vector<float> weights;
    /// 1 or 0, so that a gene is its weight times its switch.
    std::vector<float> switches;
    double cost = HUGE_VAL;
  };

  TabuAnnealing(const AnnealingPlan& plan, SearchSpace space, Rng rng);

  /// At first the starting point, with every switch on, and then the neighbours of the current one.
  Batch& ask() override;
  void tell(const Batch& scored) override;

  const Point& current() const { return current_; }
  /// The best genes ever scored, as a batch of one.
  const Batch& best() const { return best_; }
  /// The temperature at which the next neighbours will be judged.
  double temperature() const { return temperature_; }

 private:
  void draw_neighbour(std::size_t index, Rng rng);

  AnnealingPlan plan_;
  SearchSpace space_;
  Rng rng_;
  std::size_t generation_ = 0;
  double temperature_;
  Point current_;
  std::vector<Point> neighbours_;
  Batch batch_;
  Batch best_;
};

}  // namespace skerry
