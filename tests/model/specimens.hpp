#pragma once

// Models with random weights, of every kind of input, network and decision.

#include <numeric>

#include "skerry/data/splits.hpp"
#include "skerry/model/model.hpp"
#include "support/support.hpp"

namespace skerry::testing {

/// Numbers with gaps, categories with and without a missing one, and names that are hard to quote.
inline Table mixed_table(std::size_t classes) {
  Table table = testing::random_table(200, 4, classes, Rng(classes));
  table.prescaled = false;
  table.columns[0].name = "a\"b\\ ?\?/ */ é1\n";
  table.classes[0] =
      "%s {0} \x01"
      "7";
  table.columns.push_back({"hue", {"", "blue", "red"}});
  table.columns.push_back({"smoker", {"no", "yes"}});
  Rng rng(7);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    table.columns[0].values[row] *= 1000;
    table.columns[2].values[row] = row == 5 ? -1e30F : 1 / static_cast<float>(rng.uniform());
    table.columns[3].values[row] = static_cast<float>(2 * rng.below(4) + table.labels[row] % 2) - 1;
    if (row % 9 == 0) table.columns[1].values[row] = NAN;
    table.columns[4].values.push_back(static_cast<float>(rng.below(3)));
    table.columns[5].values.push_back(static_cast<float>(rng.below(2)));
  }
  for (const Column& column : table.columns) table.source.columns.push_back(column.name);
  return table;
}

struct Specimen {
  Table table;
  Encoding encoding;
  Network network;
  Model model;

  Specimen(std::size_t classes, std::vector<std::size_t> inputs, std::vector<Layer> layers,
           bool shortcuts = false, double range = 2)
      : table(mixed_table(classes)),
        encoding(learn_encoding(table, all_rows(table.rows()), Scaling::standard, Inputs::robust)),
        network(make_network(inputs.size(), std::move(layers), shortcuts)) {
    network.inputs = std::move(inputs);
    Rng rng(network.weight_count());
    for (Layer& layer : network.layers) {
      for (double& weight : layer.weights) weight = rng.uniform(-range, range);
    }
    model = make_model(table, encoding, network);
  }

  /// Prunes all but about one in `one_in` of the weights and biases.
  Specimen pruned(std::size_t one_in) && {
    Rng rng(one_in);
    for (Layer& layer : network.layers) {
      for (std::size_t at = 0; at < layer.weights.size(); ++at) {
        if (rng.below(one_in) > 0) layer.prune(at);
      }
    }
    model = make_model(table, encoding, network);
    return std::move(*this);
  }

  /// For a network of one linear output.
  Specimen regressing(TargetScale scale) && {
    table.classes = {""};
    table.labels.assign(table.rows(), 0);
    table.targets.assign(table.rows(), scale.mean);
    model = make_model(table, encoding, network, scale);
    return std::move(*this);
  }

  std::vector<float> raw(std::size_t row) const { return raw(row, model); }
  std::vector<float> raw(std::size_t row, const Model& reader) const {
    std::vector<float> values(reader.inputs.size());
    std::ranges::transform(reader.inputs, values.begin(), [&](const ModelInput& input) {
      return std::ranges::find(table.columns, input.name, &Column::name)->values[row];
    });
    return values;
  }
};

inline std::vector<Specimen> specimens() {
  using enum Activation;
  // Inputs 1 and 2 are a number and its being missing, 3 is compressed, 4 to 11 are codes, 12 to 14
  // are categories, and 15 tells two categories apart.
  std::vector<std::size_t> all(16);
  std::iota(all.begin(), all.end(), 0);
  return {{3, all, {{4, tanh}, {3, tanh}}},
          {3, all, {{4, tanh}, {3, tanh}}, false, 50},
          {2, {1, 4, 12, 14, 15}, {{3, logistic}, {1, logistic}}},
          {4, all, {{3, softsign}, {2, softsign}, {4, linear}}, true},
          {4, all, {{5, smooth_relu}, {3, linear}, {4, softmax}}},
          {3, {0, 2, 13}, {{3, linear}}},
          {2, {}, {{1, logistic}}},
          {3, {}, {{2, tanh}, {3, linear}}},
          Specimen(3, all, {{9, smooth_relu}, {5, smooth_relu}, {3, softmax}}, true).pruned(4),
          Specimen(2, all, {{40, tanh}, {4, softsign}, {1, logistic}}).pruned(2),
          Specimen(2, {}, {{1, logistic}}).pruned(1000)};
}

inline std::vector<Specimen> regression_specimens() {
  using enum Activation;
  std::vector<std::size_t> all(16);
  std::iota(all.begin(), all.end(), 0);
  return {Specimen(2, all, {{6, smooth_relu}, {3, smooth_relu}, {1, linear}}, true)
              .pruned(3)
              .regressing({-23.4, 7.7}),
          Specimen(2, all, {{4, smooth_relu}, {1, linear}}).regressing({1e9 + 0.3, 10.1}),
          Specimen(2, {0, 3, 13}, {{1, linear}}).regressing({3e-20, 1e-21}),
          Specimen(2, {}, {{1, linear}}).pruned(1000).regressing({5, 1})};
}

/// Some of them decide by class weights, by a threshold, or by both.
inline std::vector<Specimen> deciding_specimens() {
  std::vector<Specimen> all = specimens();
  for (const std::size_t at : {0, 2, 3})
    unweigh_scores(all[at].model, all[at].table.class_counts(all_rows(200)));
  all[3].model.threshold = {0, 0.1F};
  all[4].model.threshold = {2, 0.9F};
  return all;
}

}  // namespace skerry::testing
