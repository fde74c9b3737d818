#include "methods/memetic/plan.hpp"

#include <algorithm>

#include "skerry/base/error.hpp"
#include "skerry/train/gradient.hpp"

namespace skerry::memetic {
namespace {

/// The budget is counted in passes over the rows, like the epochs of an ordinary network. One row
/// of one pass is worth this much work.
constexpr double work_per_row = 3.6e4;
constexpr double most_passes = 200;
constexpr double least_passes = 12;
constexpr double least_rows_passed = 1.3e5;
constexpr double work_for_any_data = 2.5e8;

constexpr std::size_t least_sample = 20000;
/// Each inner fold must be able to afford this many gradients of the widest starting network.
/// Otherwise fewer folds are used, and each is searched for longer.
constexpr double gradients_per_fold = 1600;
constexpr double enough_held_out_rows = 8000;
/// The same for `max-evaluations`, of which each fold must get this many.
constexpr std::uint64_t evaluations_per_fold = 2000;

}  // namespace

Plan::Plan(const Job& job)
    : columns(job.training.columns),
      outputs(job.training.classes() == 2 ? 1 : job.training.classes()),
      max_weights(job.settings.count("max-weights")),
      max_columns(job.settings.count("max-inputs")),
      max_hidden(job.settings.count("max-hidden")),
      without(job.settings.text("without")) {
  const Dataset& data = job.training;
  if (data.rows() == 0) throw InputError("there are no rows to train on");
  if (max_weights < 2 * outputs) {
    throw InputError("max-weights is {}, but the smallest network for {} classes has {} weights",
                     max_weights, data.classes(), 2 * outputs);
  }
  for (std::size_t input = 0; input < data.inputs(); ++input) {
    const std::span<const float> values = data.input(input);
    if (std::ranges::adjacent_find(values, std::not_equal_to()) != values.end()) {
      inputs.push_back(input);
    }
  }
  width = std::clamp<std::size_t>(2 * outputs, 8, 64);

  const auto rows = static_cast<double>(data.rows());
  const double effort = job.settings.real("effort");
  const double pass = work_per_row * (1 + static_cast<double>(inputs.size() + outputs) / 250);
  const auto work_for = [&](double passed) { return effort * (work_for_any_data + passed * pass); };
  most_work = work_for(most_passes * rows);
  least_work = std::min(most_work, work_for(least_rows_passed + least_passes * rows));

  sample_rows = std::min(data.rows(), std::max(least_sample, data.rows() / 16));
  const double gradient =
      gradient_work(new_network(inputs, width, job.rng), sample_rows - sample_rows / parts);
  const double affordable = most_work / (gradients_per_fold * gradient);
  const double needed = enough_held_out_rows * parts / static_cast<double>(sample_rows);
  folds = static_cast<std::size_t>(std::clamp<double>(std::min(affordable, needed), 1, parts));
  folds = std::clamp<std::uint64_t>(job.budget->left() / evaluations_per_fold, 1, folds);
}

Network Plan::new_network(const std::vector<std::size_t>& reads, std::size_t hidden,
                          Rng rng) const {
  std::vector<Layer> layers = {
      {outputs, outputs == 1 ? Activation::logistic : Activation::softmax}};
  if (hidden > 0) layers.insert(layers.begin(), {hidden, Activation::smooth_relu});
  Network net = make_network(reads.size(), std::move(layers));
  net.inputs = reads;
  randomize(net, rng);
  return net;
}

bool Plan::allows(const Network& net) const {
  return net.weight_count() <= max_weights && columns_read(net, columns) <= max_columns;
}

}  // namespace skerry::memetic
