#include "optim/tabu_annealing.hpp"

#include <algorithm>
#include <utility>

#include "optim/annealing.hpp"

namespace skerry {

TabuAnnealing::TabuAnnealing(const AnnealingPlan& plan, SearchSpace space, Rng rng)
    : plan_(plan),
      space_(std::move(space)),
      rng_(rng),
      temperature_(plan.temperature),
      batch_(1, space_.switchable.size()),
      best_(batch_) {
  Rng start = rng.fork("start");
  for (float& gene : batch_[0]) {
    gene = static_cast<float>(start.uniform(-plan.start_range, plan.start_range));
  }
  current_ = {{batch_[0].begin(), batch_[0].end()}, std::vector(batch_.dimension(), 1.0F)};
  neighbours_.assign(plan.neighbours, current_);
}

Batch& TabuAnnealing::ask() {
  if (generation_ == 0) return batch_;
  batch_.resize(plan_.neighbours);
  batch_.build = [this, streams = rng_.fork(generation_)](std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end; ++at) draw_neighbour(at, streams.fork(at));
  };
  return batch_;
}

void TabuAnnealing::draw_neighbour(std::size_t index, Rng rng) {
  Point& point = neighbours_[index];
  const std::span<float> genes = batch_[index];
  do {
    for (std::size_t at = 0; at < genes.size(); ++at) {
      const bool flips = space_.switchable[at] && rng.uniform() < plan_.flip_rate;
      point.switches[at] = std::abs(current_.switches[at] - static_cast<float>(flips));
      point.weights[at] = current_.weights[at] +
                          static_cast<float>(rng.uniform(-plan_.move_range, plan_.move_range));
      genes[at] = point.weights[at] * point.switches[at];
    }
  } while (!space_.valid(genes));
}

void TabuAnnealing::tell(const Batch& scored) {
  const std::size_t leader = scored.best();
  const double cost = scored.costs[leader];
  if (cost < best_.costs[0]) best_.copy(0, scored, leader);
  Rng rng = rng_.fork("acceptance").fork(generation_);
  if (accepts(cost - current_.cost, temperature_, rng)) {
    std::swap(current_, neighbours_[leader]);
    current_.cost = cost;
  }
  if (generation_ > 0 && generation_ % plan_.cool_every == 0) temperature_ *= plan_.cooling;
  ++generation_;
}

}  // namespace skerry
