#include "skerry/model/fit.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "skerry/base/error.hpp"
#include "skerry/base/memory.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry {
namespace {

constexpr double usual_test_share = 0.2;
constexpr std::size_t fewest_rows_to_test = 50;

Split draw_split(const Table& table, std::optional<double> test_share, const Rng& rng) {
  const double share =
      test_share.value_or(table.rows() < fewest_rows_to_test ? 0 : usual_test_share);
  if (!(share >= 0 && share <= 0.9)) {
    throw InputError("the test share must be from 0 to 0.9, not {}", share);
  }
  Split split{.training = all_rows(table.rows())};
  if (share > 0) split.test = take_stratified(split.training, table.labels, share, rng);
  return split;
}

Label largest_class(const Prepared& prepared) {
  auto counts = class_counts(prepared.training.labels, prepared.training.classes());
  for (const Label label : prepared.validation.labels) ++counts[label];
  return static_cast<Label>(std::ranges::max_element(counts) - counts.begin());
}

}  // namespace

Fit fit(Table table, const Method& method, const Settings& settings, const FitOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const Rng rng(options.seed);
  const Split split =
      options.split ? *options.split : draw_split(table, options.test_share, rng.fork("test"));
  const Prepared prepared = prepare(table, split, settings, rng.fork("validation"));
  const Dataset test = encode(table, prepared.encoding, split.test);
  // The kernel packs its own copy of the rows, and three copies would be one too many.
  for (Column& column : table.columns) column.values = std::vector<float>();
  release_free_memory();

  Trained trained = method.train(
      {prepared.training, prepared.validation, settings, rng.fork("method"), options.observer});
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  Fit result{.model = make_model(table, prepared.encoding, trained.network),
             .largest_class = largest_class(prepared),
             .seconds = elapsed.count()};
  // What is measured is what is saved: the network with its weights rounded.
  trained.network.layers = result.model.network.layers;
  const bool held_out = test.rows() > 0;
  Assessment& counted = result.assessment;
  counted = assess(trained.network, held_out ? test : prepared.training);
  if (!held_out) counted.add_counts(assess(trained.network, prepared.validation));
  const auto& of_largest = counted.confusion[result.largest_class];
  const std::size_t largest = std::reduce(of_largest.begin(), of_largest.end());
  result.model.training = {
      .method = method.name,
      .settings = settings.record(),
      .seed = options.seed,
      .rows = prepared.training.rows() + prepared.validation.rows(),
      .evaluations = trained.evaluations,
      .stop = trained.stop,
      .measured = {held_out, counted.rows, counted.errors, counted.rows - largest},
      .front = std::move(trained.front)};
  return result;
}

Fit fit(Table table, const FitOptions& options) {
  const Method& method = find_method(default_method);
  return fit(std::move(table), method, method.defaults, options);
}

}  // namespace skerry
