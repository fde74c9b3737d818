#include "bench/pagmo_peer.hpp"

// g++ 12 wrongly warns about its own AVX-512 intrinsics as Eigen uses them.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <Eigen/Core>
#include <algorithm>
#include <functional>

namespace skerry {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

/// Column-major, with every buffer allocated once and no branch per row.
class Fitness {
 public:
  explicit Fitness(const PeerProblem& problem)
      : rows_(static_cast<Index>(problem.data.rows())),
        inputs_(static_cast<Index>(problem.data.inputs())),
        hidden_(static_cast<Index>(problem.hidden)),
        outputs_(static_cast<Index>(problem.data.classes())),
        block_(std::min(rows_, static_cast<Index>(problem.setup.block_rows))),
        unit_by_unit_(problem.setup.unit_by_unit),
        weights_(size()),
        activations_(block_, hidden_),
        sums_(block_, outputs_),
        largest_(block_),
        own_(block_) {
    const auto values = MatrixXf::Map(problem.data.values.data(), rows_, inputs_);
    for (Index first = 0; first < rows_; first += block_) {
      const Index rows = std::min(block_, rows_ - first);
      values_.emplace_back(values.middleRows(first, rows));
      MatrixXf& targets = targets_.emplace_back(MatrixXf::Zero(rows, outputs_));
      for (Index row = 0; row < rows; ++row) targets(row, problem.data.labels[first + row]) = 1;
    }
  }

  Index size() const { return hidden_ * (1 + inputs_) + outputs_ * (1 + hidden_); }

  /// The weights are those of Network's two layers, one after the other.
  double operator()(const std::vector<double>& genes) {
    weights_ = Eigen::VectorXd::Map(genes.data(), size()).cast<float>();
    double errors = 0;
    double squares = 0;
    for (std::size_t block = 0; block < values_.size(); ++block) {
      const MatrixXf& targets = targets_[block];
      const Index rows = targets.rows();
      Matrix activations(activations_.data(), rows, hidden_);
      Matrix sums(sums_.data(), rows, outputs_);
      layer(values_[block], weights_.data(), activations);
      activations = activations.array().tanh();
      layer(activations, weights_.data() + hidden_ * (1 + inputs_), sums);
      squares += (sums.array().tanh() - targets.array()).square().sum();
      auto largest = largest_.head(rows);
      auto own = own_.head(rows);
      largest = sums.col(0);
      own = sums.col(0).array() * targets.col(0).array();
      for (Index output = 1; output < outputs_; ++output) {
        largest = largest.max(sums.col(output).array());
        own += sums.col(output).array() * targets.col(output).array();
      }
      int wrong = 0;
      for (Index row = 0; row < rows; ++row) wrong += static_cast<int>(own[row] < largest[row]);
      errors += wrong;
    }
    return 100 * (errors + squares / static_cast<double>(outputs_)) / static_cast<double>(rows_);
  }

 private:
  using Matrix = Eigen::Map<MatrixXf, Eigen::AlignedMax>;

  template <class Sources>
  void layer(const Sources& sources, const float* first, Matrix& sums) const {
    const auto weights = MatrixXf::Map(first, 1 + sources.cols(), sums.cols());
    const auto slopes = weights.bottomRows(sources.cols());
    for (Index unit = 0; unit < sums.cols(); ++unit) {
      sums.col(unit).setConstant(weights(0, unit));
      if (unit_by_unit_) sums.col(unit).noalias() += sources * slopes.col(unit);
    }
    if (!unit_by_unit_) sums.noalias() += sources * slopes;
  }

  Index rows_, inputs_, hidden_, outputs_, block_;
  bool unit_by_unit_;
  std::vector<MatrixXf> values_;
  std::vector<MatrixXf> targets_;
  Eigen::VectorXf weights_;
  MatrixXf activations_;
  MatrixXf sums_;
  Eigen::ArrayXf largest_;
  Eigen::ArrayXf own_;
};

}  // namespace

double peer_cost(const PeerProblem& problem, const Network& network, std::size_t repeats) {
  std::vector<double> genes = network.layers[0].weights;
  genes.insert(genes.end(), network.layers[1].weights.begin(), network.layers[1].weights.end());
  Fitness fitness(problem);
  double total = 0;
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) total += fitness(genes);
  return total / static_cast<double>(repeats);
}

PeerOutcome peer_evolve(const PeerProblem& problem, const PeerSearch& search) {
  Fitness fitness(problem);
  return pagmo_search(search, fitness.size(), std::ref(fitness));
}

}  // namespace skerry
