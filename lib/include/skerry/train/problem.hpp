#pragma once

#include <functional>
#include <memory>
#include <span>

#include "skerry/optim/optimizer.hpp"
#include "skerry/train/method.hpp"

namespace skerry {

class Evaluator;

/// A network as a vector of genes: the output biases, and then for each hidden neuron its bias, its
/// input weights and its output weights. Adding a neuron appends zeros.
///
/// With two hidden layers the neurons come in pairs, one from each layer, so that adding a pair
/// appends zeros too. The first has its bias, its input weights and its weights to the second
/// neurons of the earlier pairs. The second has its bias, its weights from the first neurons of
/// the pairs so far, and its output weights.
struct Architecture {
  /// The neurons in each hidden layer.
  std::size_t hidden = 1;
  /// Of every unit: tanh or logistic.
  Activation activation = Activation::tanh;
  /// If true, the vector ends with a switch for each input and each neuron. A positive gene is on.
  bool switches = false;
  /// 1 or 2. Two need tanh units and no switches.
  std::size_t hidden_layers = 1;
};

/// How one candidate did on the rows, which count by their class weights.
struct Performance {
  /// The share of rows misclassified.
  double error = 0;
  /// The mean over rows of the squared error summed over outputs, with targets of 0 and 1.
  double squared_error = 0;
  /// The numbers of inputs and of hidden neurons that are switched on.
  std::size_t inputs = 0;
  std::size_t hidden = 0;
};

/// By default, the percentage misclassified plus `error_scale` times the mean squared error over
/// rows and outputs. Threads call its functions at once.
struct Cost {
  double error_scale = 100;
  /// If set, its value is added on the training rows.
  std::function<double(std::span<const float> weights)> penalty;
  /// If set, it takes the place of the default. Every candidate is then scored on every row.
  std::function<double(const Performance&)> formula;
};

/// A job's rows, an architecture and a cost, as a function of a vector that any optimiser can
/// minimise. It runs the SIMD kernel on the available threads, and no cost depends on their number.
///
/// A batch may hold networks of any width, which its dimension tells.
class Problem final : public Objective {
 public:
  /// The job's datasets must outlive the problem.
  Problem(const Job& job, Architecture architecture, Cost cost = {});
  ~Problem() override;

  std::size_t dimension() const { return dimension(architecture_.hidden); }
  std::size_t dimension(std::size_t hidden) const;

  /// The cost without its penalty, on the training rows if the job has no validation rows.
  double validation_cost(std::span<const float> genes) const;

  /// The network that the genes stand for, without what is switched off. It also checks the kernel
  /// against the reference path on this network, and throws std::logic_error if they disagree.
  Network network(std::span<const float> genes) const;

  /// Gets a point for each generation so far, with the best costs up to then. Without validation
  /// rows, its two costs are both the training cost.
  using StopRule = std::function<bool(std::span<const TracePoint>)>;

  /// Runs the optimiser until the rule, the budget or the job's observer ends it. Of the candidates
  /// that were the best so far in training, it returns the one that validates best.
  Trained solve(Optimizer& optimizer, const StopRule& stops);
  /// The starting population is generation 0, and this many more follow it.
  Trained solve(Optimizer& optimizer, std::size_t generations);

  /// About the multiply-adds of scoring that many networks, and the threads that they keep busy.
  std::size_t work(std::size_t networks, std::size_t hidden) const;
  std::size_t threads(std::size_t networks, std::size_t hidden) const;

 private:
  std::size_t begin(std::span<Batch* const> batches, std::size_t generations) override;
  double score(Batch& batch, std::size_t first, std::size_t end) const override;
  double score_on(const Evaluator& rows, bool penalised, Batch& batch, std::size_t first,
                  std::size_t end) const;
  std::size_t hidden_of(std::size_t genes) const;

  Architecture architecture_;
  Cost cost_;
  Observer observer_;
  double squared_weight_;
  std::unique_ptr<Evaluator> training_;
  std::unique_ptr<Evaluator> validation_;
  /// The generations scored against parents so far, and when the rows are next sorted by
  /// difficulty.
  std::size_t generation_ = 0;
  std::size_t next_reorder_ = 1;
};

}  // namespace skerry
