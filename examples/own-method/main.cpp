#include <iostream>
#include <skerry/data/read_table.hpp>
#include <skerry/methods/preparation.hpp>
#include <skerry/methods/registry.hpp>
#include <skerry/stats/comparison.hpp>
#include <skerry/study/scores.hpp>
#include <skerry/study/study.hpp>

using namespace skerry;

// The nearest class mean m, as a linear network: each class scores m.x - |m|^2 / 2.
Trained train_centroids(const Job& job) {
  const Dataset& data = job.training;
  const auto counts = class_counts(data.labels, data.classes());
  Network network = make_network(data.inputs(), {{data.classes()}});
  for (Label label = 0; label < data.classes(); ++label) {
    double* const unit = &network.layers[0].weights[label * (1 + data.inputs())];
    for (std::size_t input = 0; input < data.inputs(); ++input) {
      for (std::size_t row = 0; row < data.rows(); ++row) {
        if (data.labels[row] == label)
          unit[1 + input] += data.input(input)[row] / static_cast<float>(counts[label]);
      }
      unit[0] -= unit[1 + input] * unit[1 + input] / 2;
    }
  }
  return {network, 1};
}

int main(int argc, char** argv) {
  const Method ours{"centroids", "", with_data_settings({}, Scaling::standard, 0), train_centroids};
  const auto data = name_dataset("data", read_table(argc > 1 ? argv[1] : "-"));
  Study study;
  for (const Method& method : {ours, find_method("ga-switch")}) {
    study.cells.push_back({data, method, method.defaults, Protocol::cv(1, 10)});
  }
  std::vector<RunRecord> runs;
  for (const auto& cell : run_study(study)) runs.insert(runs.end(), cell.begin(), cell.end());
  for (const Comparison& pair : compare_all(scores_of(runs)).pairs) {
    std::cout << pair.a << " against " << pair.b << ": " << pair.verdict(default_margin) << '\n';
  }
}
