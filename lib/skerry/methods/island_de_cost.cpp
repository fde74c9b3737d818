#include "skerry/methods/island_de_cost.hpp"

#include <algorithm>
#include <array>

#include "skerry/methods/penalty.hpp"

namespace skerry {
namespace {

/// Reordering costs about as much as a few generations, and the order soon settles.
constexpr std::size_t reorder_backoff = 4;
constexpr std::size_t longest_reorder_gap = 500;
constexpr std::size_t typical_members = 6;

double real_or_zero(const Settings& settings, std::string_view name) {
  return settings.has(name) ? settings.real(name) : 0;
}

}  // namespace

IslandDeCost::IslandDeCost(const Job& job)
    : options_{.squared_weight = job.settings.real("error-scale") / 100 /
                                 static_cast<double>(job.training.classes())},
      mu_(real_or_zero(job.settings, "mu")),
      w0_(real_or_zero(job.settings, "w0")),
      training_(job.training, options_) {
  if (job.validation.rows() > 0) validation_.emplace(job.validation, options_);
}

std::size_t IslandDeCost::hidden_neurons(std::span<const float> genes) const {
  const Shape bare = training_.shape(0);
  return (genes.size() - bare.weights()) / bare.neuron_size();
}

double IslandDeCost::penalty(std::span<const float> genes) const {
  if (mu_ == 0) return 0;
  return mu_ * (w0_ == 0 ? weight_decay(genes) : weight_elimination(genes, w0_));
}

void IslandDeCost::training(std::span<Scored> batch) const {
  const std::size_t hidden = hidden_neurons(batch.front().genes);
  std::array<Candidate, largest_batch> candidates;
  for (std::size_t at = 0; at < batch.size(); ++at) {
    Scored& scored = batch[at];
    scored.cost = penalty(scored.genes);
    // A little room, so that rounding cannot drop a trial that would have won.
    const double ceiling = (scored.to_beat * (1 + 1e-9) - scored.cost) * 0.01;
    candidates[at] = {.weights = scored.genes.data(), .hidden = hidden, .ceiling = ceiling};
  }
  training_.evaluate(std::span(candidates).first(batch.size()));
  for (std::size_t at = 0; at < batch.size(); ++at) batch[at].cost += cost(candidates[at].loss);
}

double IslandDeCost::validation(std::span<const float> genes) const {
  const Evaluator& evaluator = validation_ ? *validation_ : training_;
  return cost(evaluator.evaluate(genes.data(), hidden_neurons(genes)));
}

void IslandDeCost::reorder_rows(std::size_t generation, std::span<const Island> islands) {
  if (generation < next_reorder_) return;
  next_reorder_ = std::min(generation * reorder_backoff, generation + longest_reorder_gap);
  std::array<Candidate, typical_members> typical;
  for (std::size_t at = 0; at < typical.size(); ++at) {
    const Island& island = islands[islands.size() - 1 - at % islands.size()];
    const std::span<const float> genes = island.genes(at % island.size());
    typical[at] = {.weights = genes.data(), .hidden = hidden_neurons(genes)};
  }
  training_.put_hardest_rows_first(typical);
}

}  // namespace skerry
