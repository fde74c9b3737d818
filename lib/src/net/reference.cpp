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
      if (!data.targets.empty()) {
        for (Index output = 0; output < outputs; ++output)
          residuals(row, output) -= data.targets[output * data.rows() + first + row];
      } else if (outputs == 1) {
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

}  // namespace

std::size_t Assessment::class_rows(Label label) const {
  return std::reduce(confusion[label].begin(), confusion[label].end());
}

double Assessment::balanced_error() const {
  double sum = 0;
  double classes = 0;
  for (Label actual = 0; actual < confusion.size(); ++actual) {
    const auto members = static_cast<double>(class_rows(actual));
    if (members == 0) continue;
    sum += 1 - static_cast<double>(confusion[actual][actual]) / members;
    classes += 1;
  }
  return classes > 0 ? sum / classes : 0;
}

std::size_t Assessment::answers(Label label) const {
  std::size_t count = 0;
  for (const auto& actual : confusion) count += actual[label];
  return count;
}

bool Assessment::constant() const {
  for (Label label = 0; label < confusion.size(); ++label) {
    if (answers(label) == rows) return true;
  }
  return false;
}

Assessment count_errors(std::span<const Label> labels, std::span<const Label> answers,
                        std::size_t classes) {
  Assessment result{labels.size(), std::vector(classes, std::vector<std::size_t>(classes))};
  for (std::size_t row = 0; row < labels.size(); ++row) {
    ++result.confusion[labels[row]][answers[row]];
    if (answers[row] != labels[row]) ++result.errors;
  }
  return result;
}

Assessment assess(const Network& network, const Dataset& data, double margin) {
  if (data.rows() > 0) network.check(data);
  std::vector<Label> predicted(data.rows());
  const auto add_block = [&](std::size_t first, Assessment& part) {
    const Pass pass(network, data, first);
    part.squared_error += pass.squared_error();
    if (data.is_regression()) return;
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
  // The parts depend on the number of rows alone, so the threads change no sum.
  const std::size_t blocks = (data.rows() + block_rows - 1) / block_rows;
  std::vector<Assessment> parts(std::clamp<std::size_t>(blocks / 32, 1, 128));
  parallel_for(parts.size(), available_threads(), [&](std::size_t part, std::size_t /*thread*/) {
    Assessment total;
    const std::size_t end = (part + 1) * blocks / parts.size();
    for (std::size_t block = part * blocks / parts.size(); block < end; ++block) {
      add_block(block * block_rows, total);
    }
    parts[part] = total;
  });
  Assessment result = count_errors(data.labels, predicted, data.classes());
  for (const Assessment& part : parts) {
    result.threshold_errors += part.threshold_errors;
    result.weighted_error += part.weighted_error;
    result.squared_error += part.squared_error;
    result.boundary_share += part.boundary_share;
  }
  return result;
}

std::vector<double> outputs_of(const Network& network, const Dataset& data) {
  if (data.rows() > 0) network.check(data);
  std::vector<double> outputs(data.rows() * network.outputs());
  auto all = Matrix::Map(outputs.data(), index(data.rows()), index(network.outputs()));
  for (std::size_t first = 0; first < data.rows(); first += block_rows) {
    const Pass pass(network, data, first);
    all.middleRows(index(first), pass.values.rows()) = pass.values.rightCols(all.cols());
  }
  return outputs;
}

}  // namespace skerry
