#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/bench.hpp"
#include "skerry/base/aligned.hpp"
#include "skerry/kernel/genome.hpp"
#include "skerry/methods/method.hpp"
#include "skerry/methods/preparation.hpp"

namespace skerry {

/// Data, and the width of network to time on it.
struct Problem {
  std::string name;
  std::size_t hidden;
  std::function<Prepared()> load;
};

/// Cancer 9-3-2, diabetes 8-3-2 and thyroid 21-6-3, training on half of the rows: PROBEN1's first
/// permutation if `--proben1` is given, otherwise a stratified half of the bundled data.
std::vector<Problem> paper_problems(const BenchOptions& options);

/// Overlapping clouds of points, one per class. No input is ever zero and no class is rare, so the
/// data does the kernel's shortcuts no favours.
Table synthetic_table(std::size_t rows, std::size_t inputs, std::size_t classes,
                      std::uint64_t seed);

/// Trains on all of such a table.
Problem synthetic_problem(std::size_t rows, Shape shape, std::uint64_t seed);

/// Uniform in [-1, 1], on whole cache lines.
AlignedVector<float> random_weights(Shape shape, Rng rng);

Trained train_on(const Prepared& data, const std::string& method,
                 const std::vector<std::string>& settings, std::uint64_t seed);

/// The settings that make `island-de` a plain DE of 30 networks.
std::vector<std::string> plain_de(std::size_t hidden, std::size_t generations);

}  // namespace skerry
