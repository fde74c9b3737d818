#pragma once

#include <span>
#include <vector>

#include "skerry/base/rng.hpp"
#include "skerry/optim/optimizer.hpp"

namespace skerry {

/// The parameters of MGNN's search, named as the settings of `mgnn` are.
struct ProgrammingPlan {
  std::size_t population;
  std::size_t opponents;
  double mutation_rate;
  double first_step;
  double least_weight;
};

/// A child's step: its parent's, moved by a normal number whose own deviation is random. That
/// deviation is in proportion to `relative_cost`, so better parents change their step less.
double adapt_step(double step, double relative_cost, Rng& rng);

/// Adds a normal number of deviation `step` to a share of the genes. One that then lies within
/// `least_weight` of zero becomes zero, which is how a connection is lost.
void perturb(std::span<float> genes, double step, const ProgrammingPlan& plan, Rng& rng);

/// Each member meets that many random members, and wins unless its cost is higher. Returns whether
/// each is in the half with the most wins. The lower cost breaks a tie, so the best always is.
std::vector<bool> tournament(std::span<const double> costs, std::size_t opponents, Rng& rng);

/// Evolution by mutation alone, from vectors of zeros. Each parent has one child, and a tournament
/// of them all picks the next parents.
class EvolutionaryProgramming final : public Optimizer {
 public:
  EvolutionaryProgramming(const ProgrammingPlan& plan, std::size_t genes, Rng rng);

  /// At first the starting population, and then the children of each generation.
  Batch& ask() override;
  void tell(const Batch& scored) override;

  const Batch& parents() const { return parents_.batch; }
  std::span<const double> steps() const { return parents_.steps; }

 private:
  struct Members {
    Batch batch;
    std::vector<double> steps;
  };

  ProgrammingPlan plan_;
  Rng rng_;
  std::size_t generation_ = 0;
  Members parents_;
  Members children_;
};

}  // namespace skerry
