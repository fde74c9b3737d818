#pragma once

#include <functional>
#include <numeric>

#include "skerry/optim/optimizer.hpp"

namespace skerry::testing {

/// A plain function of the genes as an Objective.
class Function final : public Objective {
 public:
  explicit Function(std::function<double(std::span<const float>)> cost, std::size_t threads = 1,
                    std::uint64_t budget = 0)
      : Objective(std::make_shared<Budget>(budget)),
        cost_(std::move(cost)),
        wanted_threads_(threads) {}

 private:
  std::size_t begin(std::span<Batch* const> /*batches*/, std::size_t /*generations*/) override {
    return wanted_threads_;
  }
  double score(Batch& batch, std::size_t first, std::size_t end) const override {
    double lowest = HUGE_VAL;
    for (; first < end; ++first)
      lowest = std::min(lowest, batch.costs[first] = cost_(batch[first]));
    return lowest;
  }

  std::function<double(std::span<const float>)> cost_;
  std::size_t wanted_threads_;
};

inline double sum_of_squares(std::span<const float> genes) {
  return std::inner_product(genes.begin(), genes.end(), genes.begin(), 0.0);
}

inline std::vector<std::vector<float>> members_of(const Batch& batch) {
  std::vector<std::vector<float>> members;
  for (std::size_t at = 0; at < batch.size(); ++at)
    members.emplace_back(batch[at].begin(), batch[at].end());
  return members;
}

/// One round of ask, evaluate and tell. Returns the batch.
inline Batch step(Optimizer& optimizer, Objective& objective) {
  Batch& batch = optimizer.ask();
  objective.evaluate(batch);
  Batch scored = batch;
  optimizer.tell(batch);
  return scored;
}

}  // namespace skerry::testing
