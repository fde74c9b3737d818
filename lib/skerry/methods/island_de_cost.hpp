#pragma once

#include <optional>
#include <span>

#include "skerry/kernel/evaluator.hpp"
#include "skerry/methods/method.hpp"
#include "skerry/search/island.hpp"

namespace skerry {

/// Zarth and Ludermir's cost, Eq. 9 to 13, on a job's rows. A vector's length gives its shape.
class IslandDeCost {
 public:
  explicit IslandDeCost(const Job& job);

  /// CEP + MSE + mu * beta, as an Objective.
  void training(std::span<Scored> batch) const;
  /// CEP + MSE alone, on the training rows if there are no others.
  double validation(std::span<const float> genes) const;

  /// Now and then, brings the rows that the islands find hardest to the front.
  void reorder_rows(std::size_t generation, std::span<const Island> islands);

  const Evaluator& evaluator() const { return training_; }

 private:
  std::size_t hidden_neurons(std::span<const float> genes) const;
  double penalty(std::span<const float> genes) const;
  double cost(Loss loss) const {
    return 100 * (loss.error + options_.squared_weight * loss.squared);
  }

  LossOptions options_;
  double mu_;
  /// 0 for weight decay.
  double w0_;
  Evaluator training_;
  std::optional<Evaluator> validation_;
  std::size_t next_reorder_ = 1;
};

}  // namespace skerry
