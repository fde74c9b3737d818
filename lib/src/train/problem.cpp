#include "skerry/train/problem.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kernel/verify.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {

namespace {

/// Reordering the rows costs about as much as a few generations, and the order soon settles.
constexpr std::size_t reorder_backoff = 4;
constexpr std::size_t longest_reorder_gap = 500;
constexpr std::size_t typical_members = 6;
/// With less work than this, a thread spends longer meeting the others than it saves.
constexpr std::size_t least_work_per_thread = 400'000;

/// The kernel knows only tanh. A logistic network runs on it with targets of -1 and 1, which are
/// twice as far apart, so the kernel's squared error is four times too large.
double squared_scale(const Architecture& architecture) {
  return architecture.activation == Activation::logistic ? 0.25 : 1;
}

void check(const Architecture& architecture) {
  const bool tanh = architecture.activation == Activation::tanh;
  if (architecture.hidden == 0 || (!tanh && architecture.activation != Activation::logistic)) {
    throw InputError("a Problem needs at least one hidden neuron, and tanh or logistic units");
  }
  if (architecture.hidden_layers != 1 && architecture.hidden_layers != 2) {
    throw InputError("a Problem has 1 or 2 hidden layers, not {}", architecture.hidden_layers);
  }
  if (architecture.hidden_layers == 2 && (!tanh || architecture.switches)) {
    throw InputError("a Problem with two hidden layers needs tanh units and no switches");
  }
}

Batch batch_of(std::span<const float> genes) {
  Batch batch(1, genes.size());
  std::ranges::copy(genes, batch[0].begin());
  return batch;
}

}  // namespace

Problem::Problem(const Job& job, Architecture architecture, Cost cost)
    : Objective(job.budget),
      architecture_(architecture),
      cost_(std::move(cost)),
      observer_(job.observer),
      squared_weight_(cost_.error_scale / 100 / static_cast<double>(job.training.classes())) {
  check(architecture);
  const bool logistic = architecture.activation == Activation::logistic;
  const LossOptions options{logistic ? -1.0F : 0.0F, squared_weight_ * squared_scale(architecture)};
  training_ = std::make_unique<Evaluator>(job.training, options, architecture.hidden_layers);
  if (job.validation.rows() > 0) {
    validation_ = std::make_unique<Evaluator>(job.validation, options, architecture.hidden_layers);
  }
}

Problem::~Problem() = default;

std::size_t Problem::dimension(std::size_t hidden) const {
  const Shape shape = training_->shape(hidden);
  return shape.weights() + (architecture_.switches ? shape.inputs + hidden : 0);
}

std::size_t Problem::hidden_of(std::size_t genes) const {
  std::size_t hidden = 1;
  while (dimension(hidden) < genes) ++hidden;
  if (dimension(hidden) == genes) return hidden;
  throw InputError("a candidate has {} genes, but the problem's dimension is {}", genes,
                   dimension());
}

std::size_t Problem::work(std::size_t networks, std::size_t hidden) const {
  // A tanh counts as ten multiply-adds.
  const Shape shape = training_->shape(hidden);
  const std::size_t units = shape.hidden_layers * hidden + shape.outputs;
  return networks * training_->data().rows() * (shape.weights() + 10 * units);
}

std::size_t Problem::threads(std::size_t networks, std::size_t hidden) const {
  const std::size_t useful = work(networks, hidden) / least_work_per_thread;
  return useful > 1 ? std::min(useful, available_threads()) : 1;
}

std::size_t Problem::begin(std::span<Batch* const> batches, std::size_t generations) {
  std::size_t networks = 0;
  std::size_t widest = 0;
  bool all_have_parents = true;
  for (const Batch* batch : batches) {
    networks += batch->size();
    widest = std::max(widest, hidden_of(batch->dimension()));
    all_have_parents = all_have_parents && batch->parents != nullptr && batch->parents->size() > 0;
  }
  // With the rows that the parents find hardest in front, a losing trial passes its parent's cost
  // early. No cost changes.
  if (all_have_parents && !cost_.formula && generation_ >= next_reorder_) {
    next_reorder_ = std::min(generation_ * reorder_backoff, generation_ + longest_reorder_gap);
    std::array<Expressed, typical_members> expressed;
    std::array<Candidate, typical_members> typical;
    for (std::size_t at = 0; at < typical.size(); ++at) {
      const Batch& parents = *batches[batches.size() - 1 - at % batches.size()]->parents;
      const Shape shape = training_->shape(hidden_of(parents.dimension()));
      typical[at] =
          expressed[at].read(shape, parents[at % parents.size()], architecture_.activation);
    }
    training_->put_hardest_rows_first(typical);
  }
  if (all_have_parents) generation_ += generations;
  // On large data the kernel shares out the rows instead of the candidates.
  return training_->splits_rows() ? 1 : threads(networks, widest);
}

double Problem::score(Batch& batch, std::size_t first, std::size_t end) const {
  return score_on(*training_, static_cast<bool>(cost_.penalty), batch, first, end);
}

double Problem::score_on(const Evaluator& rows, bool penalised, Batch& batch, std::size_t first,
                         std::size_t end) const {
  thread_local std::array<Expressed, most_scored_at_once> memory;
  std::array<Expressed, most_scored_at_once>& expressed = memory;
  std::array<Candidate, most_scored_at_once> candidates;
  std::array<double, most_scored_at_once> penalties;
  if (batch.parents != nullptr && batch.parents->size() < end)
    throw InputError("a batch needs a parent for each candidate");
  const Shape shape = rows.shape(hidden_of(batch.dimension()));
  const std::size_t weights = shape.weights();
  for (std::size_t at = 0; at < end - first; ++at) {
    const std::span<const float> genes = batch[first + at];
    penalties[at] = penalised ? cost_.penalty(genes.first(weights)) : 0;
    candidates[at] = expressed[at].read(shape, genes, architecture_.activation);
    if (batch.parents == nullptr || cost_.formula) continue;
    // The ceiling is a little too high, so that rounding cannot drop a trial that would have won.
    const double to_beat = batch.parents->costs[first + at];
    candidates[at].ceiling = (to_beat + std::abs(to_beat) * 1e-9 - penalties[at]) * 0.01;
  }
  rows.evaluate(std::span(candidates).first(end - first));
  const double per_output = 1 / static_cast<double>(shape.outputs);
  double lowest = HUGE_VAL;
  for (std::size_t at = 0; at < end - first; ++at) {
    const Candidate& one = candidates[at];
    const Performance result{one.loss.error, one.loss.squared * squared_scale(architecture_),
                             architecture_.switches ? one.inputs.size() : shape.inputs,
                             shape.hidden_layers * one.hidden};
    const double usual = 100 * (result.error + squared_weight_ * result.squared_error);
    const bool own = cost_.formula && !std::isinf(usual);
    batch.costs[first + at] = penalties[at] + (own ? cost_.formula(result) : usual);
    lowest = std::min(lowest, 100 * (result.error + per_output * result.squared_error));
  }
  return lowest;
}

double Problem::validation_cost(std::span<const float> genes) const {
  Batch batch = batch_of(genes);
  score_on(validation_ ? *validation_ : *training_, false, batch, 0, 1);
  return batch.costs[0];
}

Network Problem::network(std::span<const float> genes) const {
  const Batch batch = batch_of(genes);
  const Shape shape = training_->shape(hidden_of(genes.size()));
  Expressed expressed;
  Candidate candidate = expressed.read(shape, batch[0], architecture_.activation);
  training_->evaluate({&candidate, 1});
  if (std::isinf(candidate.loss.error)) throw InputError("a gene is not a number, or is over 1e18");
  Network network = expressed.network(shape, genes, architecture_.activation);
  verify_loss(*training_, network,
              {candidate.loss.error, candidate.loss.squared * squared_scale(architecture_)});
  return network;
}

Trained Problem::solve(Optimizer& optimizer, const StopRule& stops) {
  Trained trained;
  std::vector<float> chosen;
  TracePoint best{0, architecture_.hidden, HUGE_VAL, HUGE_VAL};
  Batch* batch = &optimizer.ask();
  with_team(threads(batch->size(), architecture_.hidden), [&] {
    for (;; ++best.step, batch = &optimizer.ask()) {
      if (batch->size() == 0) throw InputError("the optimiser asked for no candidates");
      evaluate(*batch);
      if (const std::size_t leader = batch->best(); batch->costs[leader] < best.training_cost) {
        const std::span<const float> genes = (*batch)[leader];
        best.training_cost = batch->costs[leader];
        const double check = validation_ ? validation_cost(genes) : best.training_cost;
        if (check < best.validation_cost) chosen.assign(genes.begin(), genes.end());
        best.validation_cost = std::min(best.validation_cost, check);
      }
      optimizer.tell(*batch);
      trained.trace.points.push_back(best);
      if (stops(trained.trace.points) || budget().left() == 0) return;
      if (!observer_({best.step, best.validation_cost})) break;
    }
    trained.stop = Stop::interrupted;
  });
  if (chosen.empty()) throw InputError("no candidate had a finite cost");
  trained.network = network(chosen);
  trained.evaluations = evaluations();
  return trained;
}

Trained Problem::solve(Optimizer& optimizer, std::size_t generations) {
  return solve(optimizer,
               [=](std::span<const TracePoint> history) { return history.size() > generations; });
}

}  // namespace skerry
