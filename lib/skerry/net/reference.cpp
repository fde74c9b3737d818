#include "skerry/net/reference.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <limits>
#include <numeric>

#include "skerry/base/parallel.hpp"

namespace skerry {
namespace {

using Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Block = Eigen::Ref<Matrix>;

/// Keeps the work in cache and the memory constant, however many rows there are.
constexpr std::size_t block_rows = 256;

Index index(std::size_t value) {
  return static_cast<Index>(value);
}

void activate(Activation activation, Block sums) {
  auto x = sums.array();
  if (activation == Activation::tanh) x = 1 - 2 / ((2 * x).exp() + 1);
  if (activation == Activation::logistic) x = 1 / (1 + (-x).exp());
  if (activation == Activation::softsign) x = x / (1 + x.abs());
  if (activation == Activation::smooth_relu) x = (x < 1).select((x + 1).max(0).square() / 4, x);
  if (activation == Activation::softmax) {
    x = (x.colwise() - x.rowwise().maxCoeff().eval()).exp();
    x.colwise() /= x.rowwise().sum().eval();
  }
}

/// Multiplies by the activation's derivative, which each activation's value determines.
void apply_slope(Activation activation, const Block& values, Block errors) {
  const auto y = values.array();
  if (activation == Activation::tanh) errors.array() *= 1 - y.square();
  if (activation == Activation::logistic) errors.array() *= y * (1 - y);
  if (activation == Activation::softsign) errors.array() *= (1 - y.abs()).square();
  if (activation == Activation::smooth_relu) errors.array() *= y.min(1).sqrt();
  if (activation == Activation::softmax) {
    errors = y * (errors.array().colwise() - (errors.array() * y).rowwise().sum().eval());
  }
}

/// The forward pass over one block of rows.
struct Pass {
  /// A column per input, then per unit, so that any layer's sources are adjacent columns.
  Matrix values;
  /// The outputs before their activation.
  Matrix sums;
  /// Output minus target.
  Matrix residuals;
  Eigen::VectorXd row_weights;

  Pass(const Network& network, const Dataset& data, std::size_t first) {
    const Index rows = index(std::min(block_rows, data.rows() - first));
    const Index outputs = index(network.layers.back().units);
    values.resize(rows, index(network.inputs.size() + network.hidden_neurons()) + outputs);
    Index next = 0;
    for (const std::size_t input : network.inputs) {
      values.col(next++) = Eigen::VectorXf::Map(&data.input(input)[first], rows).cast<double>();
    }
    for (std::size_t at = 0; at < network.layers.size(); ++at) {
      const Layer& layer = network.layers[at];
      const Index sources = index(network.sources(at));
      const auto weights = Matrix::Map(layer.weights.data(), 1 + sources, index(layer.units));
      sums.noalias() = values.middleCols(next - sources, sources) * weights.bottomRows(sources);
      sums.rowwise() += weights.row(0);
      values.middleCols(next, sums.cols()) = sums;
      activate(layer.activation, values.middleCols(next, sums.cols()));
      next += sums.cols();
    }
    residuals = values.rightCols(outputs);
    row_weights.resize(rows);
    for (Index row = 0; row < rows; ++row) {
      const Label label = data.labels[first + row];
      if (outputs == 1) {
        residuals(row, 0) -= label;
      } else {
        residuals(row, label) -= 1;
      }
      row_weights[row] = data.class_weights[label] / static_cast<double>(data.rows());
    }
  }

  double squared_error() const { return row_weights.dot(residuals.rowwise().squaredNorm()); }

  /// The row's class, and how far the runner-up is behind.
  std::pair<Label, double> decide(Index row) const {
    if (sums.cols() == 1) return {sums(row, 0) > 0 ? 1 : 0, std::abs(sums(row, 0))};
    Label best = 0;
    double second = -std::numeric_limits<double>::infinity();
    for (Label output = 1; output < sums.cols(); ++output) {
      second = std::max(second, std::min(sums(row, output), sums(row, best)));
      if (sums(row, output) > sums(row, best)) best = output;
    }
    return {best, sums(row, best) - second};
  }
};

void add_gradient(const Network& network, const Dataset& data, std::size_t first,
                  Gradient& gradient) {
  Pass pass(network, data, first);
  gradient.squared_error += pass.squared_error();
  Matrix errors = Matrix::Zero(pass.values.rows(), pass.values.cols());
  errors.rightCols(pass.sums.cols()) = 2 * pass.row_weights.asDiagonal() * pass.residuals;
  Index next = errors.cols();
  for (std::size_t at = network.layers.size(); at-- > 0;) {
    const Layer& layer = network.layers[at];
    const Index units = index(layer.units);
    const Index sources = index(network.sources(at));
    next -= units;
    auto own = errors.middleCols(next, units);
    apply_slope(layer.activation, pass.values.middleCols(next, units), own);
    auto slopes = Matrix::Map(gradient.layers[at].data(), 1 + sources, units);
    slopes.row(0) += own.colwise().sum();
    slopes.bottomRows(sources).noalias() +=
        pass.values.middleCols(next - sources, sources).transpose() * own;
    if (at == 0) break;
    const auto weights = Matrix::Map(layer.weights.data(), 1 + sources, units);
    errors.middleCols(next - sources, sources).noalias() +=
        own * weights.bottomRows(sources).transpose();
  }
}

/// Adds each block of rows to one of several totals, in parallel. The parts depend on the number of
/// rows alone, so the threads change no sum.
template <class Total, class AddBlock>
std::vector<Total> sum_in_parts(const Dataset& data, const Total& zero, const AddBlock& add_block) {
  const std::size_t blocks = (data.rows() + block_rows - 1) / block_rows;
  std::vector<Total> parts(std::clamp<std::size_t>(blocks / 32, 1, 128));
  parallel_for(parts.size(), available_threads(), [&](std::size_t part, std::size_t /*thread*/) {
    Total total = zero;
    const std::size_t end = (part + 1) * blocks / parts.size();
    for (std::size_t block = part * blocks / parts.size(); block < end; ++block) {
      add_block(block * block_rows, total);
    }
    parts[part] = std::move(total);
  });
  return parts;
}

}  // namespace

double Assessment::balanced_error() const {
  double sum = 0;
  double classes = 0;
  for (std::size_t actual = 0; actual < confusion.size(); ++actual) {
    const double members = std::accumulate(confusion[actual].begin(), confusion[actual].end(), 0.0);
    if (members == 0) continue;
    sum += 1 - static_cast<double>(confusion[actual][actual]) / members;
    classes += 1;
  }
  return classes > 0 ? sum / classes : 0;
}

bool Assessment::constant() const {
  for (std::size_t predicted = 0; predicted < confusion.size(); ++predicted) {
    std::size_t answers = 0;
    for (const auto& actual : confusion) answers += actual[predicted];
    if (answers == rows) return true;
  }
  return false;
}

void Assessment::add_counts(const Assessment& more) {
  rows += more.rows;
  errors += more.errors;
  threshold_errors += more.threshold_errors;
  for (std::size_t actual = 0; actual < confusion.size(); ++actual) {
    std::ranges::transform(confusion[actual], more.confusion[actual], confusion[actual].begin(),
                           std::plus());
  }
}

Assessment assess(const Network& network, const Dataset& data, double margin) {
  std::vector<Label> predicted(data.rows());
  const auto add_block = [&](std::size_t first, Assessment& part) {
    const Pass pass(network, data, first);
    part.squared_error += pass.squared_error();
    for (Index row = 0; row < pass.sums.rows(); ++row) {
      const auto [answer, lead] = pass.decide(row);
      predicted[first + row] = answer;
      if (answer != data.labels[first + row]) part.weighted_error += pass.row_weights[row];
      if (lead <= margin) part.boundary_share += pass.row_weights[row];
      const auto outputs = pass.values.row(row).tail(pass.sums.cols()).array();
      const auto targets = outputs - pass.residuals.row(row).array();
      if (((outputs > 0.5) != (targets > 0.5)).any()) ++part.threshold_errors;
    }
  };
  Assessment result{.rows = data.rows()};
  for (const Assessment& part : sum_in_parts(data, Assessment{}, add_block)) {
    result.threshold_errors += part.threshold_errors;
    result.weighted_error += part.weighted_error;
    result.squared_error += part.squared_error;
    result.boundary_share += part.boundary_share;
  }
  result.confusion.assign(data.classes(), std::vector<std::size_t>(data.classes()));
  for (std::size_t row = 0; row < data.rows(); ++row) {
    ++result.confusion[data.labels[row]][predicted[row]];
    if (predicted[row] != data.labels[row]) ++result.errors;
  }
  return result;
}

Gradient squared_error_gradient(const Network& network, const Dataset& data) {
  Gradient total;
  for (const Layer& layer : network.layers) total.layers.emplace_back(layer.weights.size());
  const auto add_block = [&](std::size_t first, Gradient& part) {
    add_gradient(network, data, first, part);
  };
  for (const Gradient& part : sum_in_parts(data, total, add_block)) {
    total.squared_error += part.squared_error;
    for (std::size_t at = 0; at < part.layers.size(); ++at) {
      std::ranges::transform(total.layers[at], part.layers[at], total.layers[at].begin(),
                             std::plus{});
    }
  }
  return total;
}

}  // namespace skerry
