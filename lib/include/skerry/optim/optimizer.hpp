#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "skerry/base/aligned.hpp"
#include "skerry/base/progress.hpp"

namespace skerry {

/// Candidate vectors of one length, with their costs. It keeps them aligned and padded for the
/// SIMD kernels. Every gene starts at zero.
class Batch {
 public:
  Batch(std::size_t size, std::size_t dimension);

  /// Throws InputError if two batches of that shape would take over 1 GiB.
  static void check_size(std::size_t size, std::size_t dimension);

  std::size_t size() const { return costs.size(); }
  std::size_t dimension() const { return dimension_; }
  void resize(std::size_t size);

  std::span<float> operator[](std::size_t index) {
    return {genes_.data() + index * padded(dimension_), dimension_};
  }
  std::span<const float> operator[](std::size_t index) const {
    return {genes_.data() + index * padded(dimension_), dimension_};
  }

  /// Copies a candidate and its cost. If it is shorter, the further genes become zero.
  void copy(std::size_t index, const Batch& from, std::size_t from_index);

  /// The candidate of least cost, and all of them by rising cost. The lower index wins a tie.
  std::size_t best() const;
  std::vector<std::size_t> ranking() const;

  /// Infinite until a candidate is evaluated, and if its cost is not a number.
  std::vector<double> costs;

  /// If set, candidate i matters only if it beats candidate i of `parents`. One that is worse may
  /// be given an infinite cost, without being scored on every row.
  const Batch* parents = nullptr;

  /// If set, it writes the candidates from `first` up to `end` just before they are scored. Several
  /// threads call it at once, so that making the candidates is no serial step.
  std::function<void(std::size_t first, std::size_t end)> build;

 private:
  std::size_t dimension_;
  AlignedVector<float> genes_;
};

/// A search that proposes candidates and learns their costs. It never sees data.
class Optimizer {
 public:
  virtual ~Optimizer() = default;
  /// The next generation, which must last until `tell`.
  virtual Batch& ask() = 0;
  /// Takes back that batch, now with its costs.
  virtual void tell(const Batch& scored) = 0;
};

/// An optimiser whose members can be replaced between generations, as migration does.
class PopulationOptimizer : public Optimizer {
 public:
  virtual Batch& population() = 0;
};

/// A cost to minimise, and the parallel loop that evaluates it. Problem is the one for networks.
class Objective {
 public:
  explicit Objective(std::shared_ptr<Budget> budget = std::make_shared<Budget>())
      : budget_(std::move(budget)) {}
  virtual ~Objective() = default;

  /// Fills in the batch's costs. Candidates that the budget no longer covers get an infinite one.
  void evaluate(Batch& batch);

  /// Takes each optimiser through that many rounds of ask, evaluate and tell, or until the budget
  /// is spent. They advance side by side, so they must share nothing, and no batch may grow.
  void evolve(std::span<Optimizer* const> optimizers, std::size_t generations);

  const Budget& budget() const { return *budget_; }
  /// The candidates evaluated so far.
  std::uint64_t evaluations() const { return evaluations_; }
  /// The threads that shared the latest candidates.
  std::size_t threads_in_use() const { return threads_; }

 protected:
  static constexpr std::size_t most_scored_at_once = 32;

  /// Called before these batches and their next generations are scored. Returns how many threads
  /// should share their candidates.
  virtual std::size_t begin(std::span<Batch* const> batches, std::size_t generations) = 0;

  /// Sets the costs from `first` up to `end`, and returns the lowest of them as the budget measures
  /// costs. Several threads call it at once.
  virtual double score(Batch& batch, std::size_t first, std::size_t end) const = 0;

 private:
  /// It scores no more than the first `most` candidates of a batch.
  void run(std::span<Batch*> batches, std::span<Optimizer* const> optimizers,
           std::size_t generations, std::size_t most = SIZE_MAX);

  std::shared_ptr<Budget> budget_;
  std::uint64_t evaluations_ = 0;
  std::size_t threads_ = 1;
};

}  // namespace skerry
