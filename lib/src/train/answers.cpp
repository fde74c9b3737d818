#include "train/answers.hpp"

#include <algorithm>

namespace skerry {
namespace {

template <class Figure>
double mean_over_rows(const Dataset& data, Figure figure) {
  double sum = 0;
  for (std::size_t row = 0; row < data.rows(); ++row) {
    sum += data.class_weights[data.labels[row]] * figure(row);
  }
  return sum / static_cast<double>(data.rows());
}

}  // namespace

Dataset with_targets(Dataset data) {
  const std::size_t outputs = data.targets.empty() ? outputs_for(data) : 0;
  for (Label output = 0; output < outputs; ++output) {
    const Label own = data.classes() == 2 ? 1 : output;
    for (const Label label : data.labels) data.targets.push_back(label == own ? 1 : 0);
  }
  return data;
}

double loss_of(const Answers& answers, const Dataset& data) {
  const double squares = mean_over_rows(data, [&](std::size_t row) {
    float sum = 0;
    for (std::size_t at = row; at < answers.size(); at += data.rows()) {
      sum += (answers[at] - data.targets[at]) * (answers[at] - data.targets[at]);
    }
    return sum;
  });
  return (outputs_for(data) > 1 ? 50 : 100) * squares;
}

double constant_loss(const Dataset& data) {
  const double weight = mean_over_rows(data, [](std::size_t /*row*/) { return 1; });
  Answers means;
  for (std::size_t first = 0; first < data.targets.size(); first += data.rows()) {
    const double sum =
        mean_over_rows(data, [&](std::size_t row) { return data.targets[first + row]; });
    means.resize(first + data.rows(), static_cast<float>(sum / weight));
  }
  return loss_of(means, data);
}

double mistakes_of(const Answers& answers, const Dataset& data) {
  const double right = mean_over_rows(data, [&](std::size_t row) {
    if (outputs_for(data) == 1)
      return answers[row] > 0.5F ? data.targets[row] : 1 - data.targets[row];
    std::size_t chosen = row;
    float largest = answers[row];
    for (std::size_t at = row; at < answers.size(); at += data.rows()) {
      chosen = answers[at] > largest ? at : chosen;
      largest = std::max(largest, answers[at]);
    }
    return data.targets[chosen];
  });
  return 100 * (mean_over_rows(data, [](std::size_t /*row*/) { return 1; }) - right);
}

}  // namespace skerry
