#include "bench/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/table_data.hpp"
#include "optim/differential_evolution.hpp"
#include "skerry/data/read_table.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/train/problem.hpp"

namespace skerry {
namespace {

Workload paper_problem(const std::string& name, Shape shape, const BenchOptions& options) {
  const auto load = [=] {
    const Settings settings = find_method("island-de").configure({{"scaling=unit"}});
    if (!options.proben1.empty()) {
      const auto file = read_proben1(std::filesystem::path(options.proben1) / (name + "1.dt"));
      return prepare(file.table, file.split, settings, Rng(options.seed));
    }
    const auto data = load_bundled(name);
    const Split split = split_of(*data, Protocol::holdout(1, 0.25), {options.seed});
    return prepare(data->table, split, settings, Rng(options.seed));
  };
  return {fmt::format("{}{} {}-{}-{}", name, options.proben1.empty() ? "" : "1", shape.inputs,
                      shape.hidden, shape.outputs),
          shape.hidden, load};
}

}  // namespace

std::vector<Workload> paper_problems(const BenchOptions& options) {
  return {paper_problem("cancer", {9, 3, 2}, options),
          paper_problem("diabetes", {8, 3, 2}, options),
          paper_problem("thyroid", {21, 6, 3}, options)};
}

Table synthetic_table(std::size_t rows, std::size_t inputs, std::size_t classes,
                      std::uint64_t seed) {
  Rng rng = Rng(seed).fork("synthetic");
  Table table{.target = "class"};
  for (std::size_t label = 0; label < classes; ++label) {
    table.classes.push_back(fmt::format("c{}", label));
  }
  for (std::size_t row = 0; row < rows; ++row) table.labels.push_back(rng.below(classes));
  // Scaled so that two centres lie about as far apart whatever the number of inputs.
  const double reach = 2.5 / std::sqrt(inputs);
  for (std::size_t input = 0; input < inputs; ++input) {
    std::vector<double> centres(classes);
    for (double& centre : centres) centre = rng.uniform(-reach, reach);
    Column& column = table.columns.emplace_back(Column{fmt::format("x{}", input + 1)});
    column.values.reserve(rows);
    for (const Label label : table.labels) {
      const double noise = rng.uniform(-1, 1);
      column.values.push_back(static_cast<float>(centres[label] + noise + rng.uniform(-1, 1)));
    }
  }
  return table;
}

Workload synthetic_problem(std::size_t rows, Shape shape, std::uint64_t seed) {
  const auto load = [=] {
    const std::vector<std::string> no_validation = {"validation-share=0", "scaling=unit"};
    return prepare(synthetic_table(rows, shape.inputs, shape.outputs, seed), {all_rows(rows)},
                   find_method("island-de").configure(no_validation), Rng(seed));
  };
  return {fmt::format("{} rows {}-{}-{}", rows, shape.inputs, shape.hidden, shape.outputs),
          shape.hidden, load};
}

AlignedVector<float> random_weights(Shape shape, Rng rng) {
  AlignedVector<float> weights(padded(shape.weights()));
  std::generate_n(weights.begin(), shape.weights(),
                  [&] { return static_cast<float>(rng.uniform(-1, 1)); });
  return weights;
}

Trained train_on(const Prepared& data, const std::string& method,
                 const std::vector<std::string>& settings, std::uint64_t seed) {
  const Method& found = find_method(method);
  return found.train({data.training, data.validation, found.configure(settings), Rng(seed)});
}

std::vector<std::string> plain_de(std::size_t hidden, std::size_t generations) {
  return {"islands=1", "patience=0", fmt::format("hidden={}", hidden),
          fmt::format("max-generations={}", generations)};
}

Dataset without_zeros(Dataset data) {
  std::ranges::replace(data.values, 0.0F, 1e-6F);
  return data;
}

std::uint64_t evolve_on_every_row(const Prepared& data, std::size_t hidden, std::size_t generations,
                                  std::uint64_t seed) {
  struct WithoutParents : Optimizer {
    DifferentialEvolution inner;
    explicit WithoutParents(std::size_t genes, Rng rng) : inner(30, genes, 1, {0.3F, 0.7}, rng) {}
    Batch& ask() override {
      Batch& batch = inner.ask();
      batch.parents = nullptr;
      return batch;
    }
    void tell(const Batch& scored) override { inner.tell(scored); }
  };
  const Settings none;
  Problem problem({data.training, data.validation, none, Rng(seed)}, {hidden});
  WithoutParents search(problem.dimension(), Rng(seed));
  return problem.solve(search, generations).evaluations;
}

}  // namespace skerry
