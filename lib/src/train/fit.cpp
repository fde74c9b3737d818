#include "skerry/model/fit.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/resources.hpp"
#include "skerry/base/error.hpp"
#include "train/run_model.hpp"

namespace skerry {
namespace {

constexpr double usual_test_share = 0.2;
constexpr std::size_t fewest_rows_to_test = 50;

/// A class so small that it drew no test row would be missing from the balanced error. It gives up
/// one row and that row's copies, if it has others, and if that adds little to the test rows.
void test_every_class(Split& split, const Table& table) {
  const std::vector<std::size_t> tested = table.class_counts(split.test);
  if (10 * std::ranges::count(tested, 0U) > std::max<std::ptrdiff_t>(std::ssize(split.test), 20))
    return;
  const auto group_of = [&](std::uint32_t row) {
    return table.groups.empty() ? row : table.groups.of_row[row];
  };
  for (Label label = 0; label < tested.size(); ++label) {
    if (tested[label] > 0) continue;
    std::set<std::uint32_t> groups;
    for (const auto row : split.training) {
      if (table.labels[row] == label) groups.insert(group_of(row));
    }
    if (groups.size() < 2) continue;
    const auto moves = [&](std::uint32_t row) { return group_of(row) == *groups.rbegin(); };
    std::ranges::copy_if(split.training, std::back_inserter(split.test), moves);
    std::erase_if(split.training, moves);
  }
}

Split draw_split(const Table& table, std::optional<double> test_share, const Rng& rng) {
  const double share =
      test_share.value_or(table.rows() < fewest_rows_to_test ? 0 : usual_test_share);
  if (!(share >= 0 && share <= 0.9)) {
    throw InputError("the test share must be from 0 to 0.9, not {}", share);
  }
  Split split{.training = all_rows(table.rows())};
  if (share == 0) return split;
  split.test = hold_out(split.training, table.labels, table.groups, share, rng);
  if (table.split == SplitKind::random || table.split == SplitKind::copies)
    test_every_class(split, table);
  return split;
}

void describe_split(Training& training, const Table& table, const FitOptions& options,
                    bool held_out) {
  const std::string inner = table.groups.empty() ? "" : "; within training, " + table.split_reason;
  std::tie(training.split, training.split_reason) =
      options.test    ? std::pair(SplitKind::file, "none, since another file is tested" + inner)
      : !held_out     ? std::pair(SplitKind::none, "none, since every row trains" + inner)
      : options.split ? std::pair(SplitKind::file, std::string("the one that came with the data"))
                      : std::pair(table.split, table.split_reason);
}

}  // namespace

Fit fit(Table table, const Method& method, const Settings& settings, const FitOptions& options) {
  const bool regresses = table.task() == TaskKind::regression;
  if (regresses && options.threshold)
    throw InputError("a threshold needs classes, but this is a regression");
  const Rng rng(options.seed);
  const Split split =
      options.split ? *options.split
                    : draw_split(table, options.test ? 0 : options.test_share, rng.fork("test"));
  const bool held_out = options.test || !split.test.empty();
  const Table test = table.subset(split.test);
  const auto free_table = [&] {
    if (!held_out) return;
    // The kernel packs its own copy of the rows, and three copies would be one too many.
    for (Column& column : table.columns) column.values = std::vector<float>();
    release_free_memory();
  };
  const TrainingRun run = prepare_and_train(table, split, method, settings, rng.fork("validation"),
                                            rng.fork("method"), {options.observer, free_table});

  Fit result{.model = model_of(run, table, method, settings, options.seed), .seconds = run.seconds};
  // The default method is to be quick on large files, so it makes no pass for this figure alone.
  if (!regresses && (!run.milestones.empty() || method.name != default_method)) {
    const std::vector<Milestone> trace = trace_of(run);
    if (!trace.empty()) result.training_cost = trace.back().training_cost;
  }
  Model& model = result.model;
  describe_split(model.training, table, options, held_out);
  model.threshold = options.threshold;

  result.evaluation = evaluate(model, options.test ? *options.test : held_out ? test : table);
  model.training.measured = result.evaluation.measured(held_out);
  return result;
}

}  // namespace skerry
