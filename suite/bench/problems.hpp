#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/bench.hpp"
#include "kernel/population/genome.hpp"
#include "skerry/base/aligned.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/train/method.hpp"

namespace skerry {

/// Data, and the width of network to time on it.
struct Workload {
  std::string name;
  std::size_t hidden;
  std::function<Prepared()> load;
};

/// Cancer 9-3-2, diabetes 8-3-2 and thyroid 21-6-3, training on half of the rows: PROBEN1's first
/// permutation if `--proben1` is given, otherwise a stratified half of the bundled data.
std::vector<Workload> paper_problems(const BenchOptions& options);

/// Overlapping clouds of points, one per class. No input is ever zero and no class is rare, so the
/// data does the kernel's shortcuts no favours.
Table synthetic_table(std::size_t rows, std::size_t inputs, std::size_t classes,
                      std::uint64_t seed);

/// Trains on all of such a table.
Workload synthetic_problem(std::size_t rows, Shape shape, std::uint64_t seed);

/// Uniform in [-1, 1], on whole cache lines.
AlignedVector<float> random_weights(Shape shape, Rng rng);

Trained train_on(const Prepared& data, const std::string& method,
                 const std::vector<std::string>& settings, std::uint64_t seed);

/// The settings that make `island-de` a plain DE of 30 networks.
std::vector<std::string> plain_de(std::size_t hidden, std::size_t generations);

/// The rows with a tiny number for each zero, so that the kernel can skip no input.
Dataset without_zeros(Dataset data);

/// The same DE, which names no parents, so that every trial is scored on every row. Returns its
/// evaluations.
std::uint64_t evolve_on_every_row(const Prepared& data, std::size_t hidden, std::size_t generations,
                                  std::uint64_t seed);

}  // namespace skerry
